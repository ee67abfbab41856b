import { type Form, sentenceForms } from "./abridge.ts";
import { lineForms } from "./abridge-code.ts";
import type { Passage } from "./passages.ts";
import { CHARACTERS_PER_TOKEN, type Selection } from "./selection.ts";
import { BAD_EXAMPLE, LIMITS } from "./wording.ts";

/** Less room than this is not worth opening another part for. */
export const LEAST_ROOM = 18;

/** Takes passages in order, passing over only bad examples. False if it had to stop. */
export function read(passages: readonly Passage[], selection: Selection, mayCut: boolean): boolean {
  for (const passage of passages) {
    if (passage.introduces || selection.isWhole(passage) || takeAfterLeadIns(passage, selection)) continue;
    if (isBadExample(passage)) continue;
    if (mayCut) takeStart(passage, selection, false);
    return false;
  }
  return true;
}

/** A paragraph or item: whole, or else as many of its first sentences as fit. */
export function takeText(passage: Passage, selection: Selection): boolean {
  return selection.takeWhole(passage) || (!passage.introduces && takeStart(passage, selection, false));
}

/** As much as fits of a passage that is too long. A rough cut may fall inside a sentence or a statement. */
export function takeStart(passage: Passage, selection: Selection, isRough: boolean): boolean {
  const longest = selection.room * CHARACTERS_PER_TOKEN + (selection.shown.get(passage)?.text.length ?? 0);
  const byLine = lineForms(passage, longest, isRough);
  const forms = [...sentenceForms(passage, longest, isRough), ...byLine];
  if (forms.length > byLine.length) forms.sort((a, b) => a.text.length - b.text.length);
  return forms.length > 0 && selection.takeLongest(passage, forms, leadInsOf(passage));
}

/** The headings and lead-ins just before a passage, whether or not it stands under them. */
function leadInsOf({ previous }: Passage): Passage[] {
  const leadIns: Passage[] = [];
  for (let above = previous; above?.introduces; above = above.previous) leadIns.push(above);
  return leadIns;
}

export function takeAfterLeadIns(passage: Passage, selection: Selection): boolean {
  if (passage.introduces) return false;
  const leadIns = leadInsOf(passage);
  if (selection.takeWhole(passage, ...leadIns)) return true;
  if (passage.type !== "row") return false;
  // Rows under their own heading are worth more than a paragraph above it that only announces them.
  const needed = leadIns.filter(
    ({ type, heading, prose }) => type !== "text" || heading === passage.heading || prose.search(LIMITS) >= 0,
  );
  return needed.length < leadIns.length && selection.takeWhole(passage, ...needed);
}

export function isBadExample({ prose, parent }: Passage): boolean {
  return BAD_EXAMPLE.test(prose) || BAD_EXAMPLE.test(parent?.prose ?? "");
}

/** Every step, whole or else by its first sentence. */
export function takeSteps(steps: readonly Passage[], selection: Selection): boolean {
  if (steps.some(({ introduces }) => introduces) || steps.length > selection.room) return false;
  const longest = selection.room * CHARACTERS_PER_TOKEN;
  const brief = (step: Passage): [Passage, Form] => [step, sentenceForms(step, longest)[0] ?? step];
  return selection.takeWhole(...steps) || selection.take(new Map(steps.map(brief)));
}
