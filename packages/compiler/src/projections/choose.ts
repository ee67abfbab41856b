import { groupBy } from "@skillpress/model/collections";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { type Form, sentenceForms } from "./abridge.ts";
import { lineForms } from "./abridge-code.ts";
import { headingLabel, isFiller } from "./blocks.ts";
import { isNumbered, LABEL_DEPTH, type Passage } from "./passages.ts";
import type { Projectable } from "./projectable.ts";
import { CHARACTERS_PER_TOKEN, type Selection } from "./selection.ts";
import { isChinese } from "./sentences.ts";
import {
  BACKGROUND_HEADING,
  BAD_EXAMPLE,
  EXAMPLE_HEADING,
  LIMITS,
  POINTS_AWAY,
  POINTS_BACK,
  PROBLEMS_HEADING,
  PROCEDURE_HEADING,
  RULES_HEADING,
  STATES_PURPOSE,
  STEP,
  strengthOf,
} from "./wording.ts";

/** The most that each may take of the room there is, while others still wait. */
const SHARES = { opening: 0.6, openingAfterDescription: 0.3, steps: 0.75, warnings: 0.5, rules: 0.65, firstRule: 0.4 };
/** Less room than this is not worth opening another part for. */
const LEAST_ROOM = 18;
const FAR_SHORT = 30;
const AMPLE_ROOM = 90;
const PARTS_TRIED = 6;
const STRAYS_TRIED = 5;
/** Rules picked out of running text. More of them make a core a heap of scraps. */
const STRAYS_ALLOWED = 2;
const LONGEST_RULE = 450;
const LONGEST_HEADING = 150;
const TERSE = 50;

/** The passages directly under one heading. */
interface Part {
  heading: Passage | undefined;
  passages: Passage[];
  /** Whether it is a step or is in one. */
  isStep: boolean;
  /** What the whole text is called, if that says anything of its parts. */
  topic: string;
}

/**
 * Fills a selection: the opening, the one procedure, the rules, and then the text up to the first passage that does not
 * fit. Returns the passages in the order in which it read them.
 */
export function choose(all: readonly Passage[], atom: Projectable, selection: Selection): Passage[] {
  const title = atom.role === "section" ? atom.title : "";
  const content = all.filter(({ type }) => type !== "heading" && type !== "columns" && type !== "skipped");
  const restated = content.length > 1 && restates(content[0] as Passage, atom.description) ? content.splice(0, 1) : [];
  const parts = toParts(content, title);
  const hasDescription = Boolean(atom.description);
  const background: Part[] = [];
  const main: Part[] = [];
  for (const part of parts) (hasDescription && isUnder(part, BACKGROUND_HEADING) ? background : main).push(part);

  const opening = main[0];
  const first = opening?.passages[0];
  if (opening && first?.type === "text") {
    if (atom.description) selection.within(SHARES.openingAfterDescription, () => takeText(first, selection));
    else selection.within(SHARES.opening, () => takeText(first, selection) && read(opening.passages, selection, false));
  }
  const isProcedure = ({ heading }: Part): boolean =>
    PROCEDURE_HEADING.test(headingLabel((heading?.prose ?? title).slice(0, 100)));
  const mayHaveSteps = hasDescription && !parts.some(({ isStep }) => isStep);
  const procedures = mayHaveSteps ? main.filter(isProcedure).flatMap(stepLists) : [];
  const steps = procedures[0];
  if (steps && procedures.length === 1) {
    const list = content.filter(({ block }) => block === steps[0]?.block);
    selection.within(SHARES.steps, () => takeSteps(steps, selection) || read(list, selection, false));
  }
  selection.within(SHARES.warnings, () => takeWarnings(main, selection));
  selection.within(SHARES.rules, () => takeListedRules(parts, selection));
  // With nothing else shown, a stray rule must leave room for what the text is about.
  const isAlone = !atom.description && selection.shown.size === 0;
  selection.within(isAlone ? SHARES.firstRule : SHARES.rules, () => takeStrays(parts, selection, isAlone));

  const order: Part[] = [];
  const later: Part[] = [];
  for (const part of main)
    (!hasDescription || !part.heading || isUnder(part, PROCEDURE_HEADING) ? order : later).push(part);
  const inOrder = [...order, ...later, ...background];
  for (const part of inOrder) {
    if (selection.room < LEAST_ROOM) break;
    // Half an item about a problem is the problem without its fix.
    if (!read(part.passages, selection, !isUnder(part, PROBLEMS_HEADING))) break;
  }
  const passages: Passage[] = [];
  for (const part of inOrder) part.passages.forEach((passage) => void passages.push(passage));
  return [...passages, ...restated];
}

/**
 * Until about `least` tokens are shown, reads on and cuts more roughly. It goes on past a cut only while far short of that,
 * and only under another heading, since the text next to a cut is about what was cut.
 */
export function fillUp(order: readonly Passage[], selection: Selection, least: number, mayJump: boolean): void {
  const ended = new Set<Passage | undefined>();
  const isScant = (): boolean => selection.spent < least - LEAST_ROOM / 2;
  for (const passage of order) {
    if (selection.spent >= least || ended.size > PARTS_TRIED) return;
    if (ended.has(passage.heading) || selection.isWhole(passage) || isBadExample(passage)) continue;
    // With this much room unused, what follows a passage fits in no core, and the mark must stand for it.
    selection.needsLater = ended.size > 0 || selection.room < AMPLE_ROOM;
    const next = passage.introduces && passage.next ? passage.next : passage;
    if (takeAfterLeadIns(next, selection)) continue;
    takeStart(next, selection, false);
    if (isScant()) takeStart(next, selection, true);
    // A lead-in is cut short only where what it introduces cannot be begun.
    if (passage.introduces && (selection.isWhole(passage) || !takeStart(passage, selection, isScant()))) continue;
    if (!mayJump || selection.spent >= least - FAR_SHORT) return;
    if (selection.shown.size > 0 || passage !== order[0]) ended.add(passage.heading);
  }
}

function toParts(content: readonly Passage[], title: string): Part[] {
  const topic = title.length < LONGEST_HEADING ? headingLabel(title) : "";
  const parts: Part[] = [];
  let part: Part | undefined;
  // The text under a heading goes on after a tag that closes.
  const beforeTags = new Map<Passage | undefined, Part>();
  content.forEach((passage) => {
    const { heading } = passage;
    if (!part || part.heading !== heading) {
      if (part) beforeTags.set(part.heading, part);
      part = beforeTags.get(heading);
    }
    if (!part) {
      let step = heading;
      while (step && !STEP.test(step.prose)) step = step.heading;
      part = { heading, passages: [], isStep: step !== undefined, topic };
      parts.push(part);
    }
    part.passages.push(passage);
  });
  return parts;
}

/** Whether a part's heading, one above it or the topic is worded so. */
function isUnder(part: Part, wording: RegExp): boolean {
  for (let { heading } = part; heading; heading = heading.heading) {
    if (heading.prose.length < LONGEST_HEADING && wording.test(heading.label)) return true;
  }
  return part.topic !== "" && wording.test(part.topic);
}

function stepLists({ passages }: Part): Passage[][] {
  const steps = passages.filter((passage) => isNumbered(passage) && passage.parent?.type !== "item");
  return [...groupBy(steps, ({ block }) => block).values()].filter((list) => list.length > 1);
}

/** Whether a paragraph gives a role, the purpose of the text, or mostly the words of the description. */
function restates(first: Passage, description = ""): boolean {
  if (first.type !== "text" || first.introduces || first.prose.length > LONGEST_RULE) return false;
  if (first.heading || strengthOf(first.prose) > 0) return false;
  if (STATES_PURPOSE.test(first.prose) && splitSentences(first.prose).length === 1) return true;
  if (description === "" || first.block.type === "html") return false;
  const words =
    first.prose
      .slice(0, 200)
      .toLowerCase()
      .match(/[a-zа-я]{5}/g) ?? [];
  const said = description.toLowerCase();
  return isFiller(first.prose) || words.filter((word) => said.includes(word)).length > words.length * 0.4;
}

/** A paragraph or item: whole, or else as many of its first sentences as fit. */
function takeText(passage: Passage, selection: Selection): boolean {
  return selection.takeWhole(passage) || (!passage.introduces && takeStart(passage, selection, false));
}

/** As much as fits of a passage that is too long. A rough cut may fall inside a sentence or a statement. */
function takeStart(passage: Passage, selection: Selection, isRough: boolean): boolean {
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

function takeAfterLeadIns(passage: Passage, selection: Selection): boolean {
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

function isBadExample({ prose, parent }: Passage): boolean {
  return BAD_EXAMPLE.test(prose) || BAD_EXAMPLE.test(parent?.prose ?? "");
}

/** Every step, whole or else by its first sentence. */
function takeSteps(steps: readonly Passage[], selection: Selection): boolean {
  if (steps.some(({ introduces }) => introduces) || steps.length > selection.room) return false;
  const longest = selection.room * CHARACTERS_PER_TOKEN;
  const brief = (step: Passage): [Passage, Form] => [step, sentenceForms(step, longest)[0] ?? step];
  return selection.takeWhole(...steps) || selection.take(new Map(steps.map(brief)));
}

/** Too short to say what it is about, and so clear only after the text before it. */
function isTerse(passage: Passage, { passages }: Part): boolean {
  const { type, prose, needs } = passage;
  if (type !== "text" || needs.length > 0 || passage === passages[0]) return false;
  const least = isChinese(prose) ? TERSE / 4 : TERSE;
  const sentences = splitSentences(prose);
  if (sentences.length === 1) return prose.length < least;
  // A bare "Never skip." in a paragraph does not make the paragraph a rule.
  return strengthOf(prose) === 1 && sentences.every((sentence) => sentence.length < least / 2 || !strengthOf(sentence));
}

/** The first paragraphs labelled "Important" or the like, from outside steps and examples. */
function takeWarnings(parts: readonly Part[], selection: Selection): void {
  const standsAlone = (passage: Passage, part: Part): boolean =>
    !isTerse(passage, part) && !POINTS_AWAY.test(passage.prose) && !POINTS_BACK.test(passage.prose);
  let allowed = STRAYS_ALLOWED;
  for (const part of parts) {
    if (part.isStep || !part.passages.some(({ warns }) => warns)) continue;
    for (const passage of part.passages) {
      if (!passage.warns || passage.type !== "text") continue;
      if (isUnder(part, EXAMPLE_HEADING) || !standsAlone(passage, part)) continue;
      takeText(passage, selection);
      if (--allowed === 0) return;
    }
  }
}

/** The lists under headings and labels such as "Rules", each from its start. None is shortened. */
function takeListedRules(parts: readonly Part[], selection: Selection): void {
  for (const part of parts) {
    if (selection.room < LEAST_ROOM / 2) return;
    // Under another heading, a list of rules is about that heading's subject alone.
    if (part.isStep || (part.heading?.heading && !isListedAtTop(part.heading))) continue;
    const isRules = isUnder(part, RULES_HEADING);
    for (const passage of part.passages) {
      const { type, introduces, parent } = passage;
      if (introduces) continue;
      if (!isRules && !(type !== "code" && parent?.type === "text" && RULES_HEADING.test(parent.prose))) continue;
      if (isExample(part) || !selection.takeWhole(passage)) break;
    }
  }
}

/** The strongest orders at any depth, each whole and with its headings, lead-in and condition. */
function takeStrays(parts: readonly Part[], selection: Selection, onlyShouted: boolean): void {
  const strays: { passage: Passage; rank: number }[] = [];
  for (const part of parts) {
    for (const passage of part.passages) {
      const { type, prose, parent, heading } = passage;
      if (type === "code" || prose.length >= LONGEST_RULE) continue;
      // One item out of many, or an order for one step, must be worded more strongly.
      const strength = strengthOf(prose);
      if (
        strength <= (onlyShouted || type === "item" || part.isStep ? 1 : 0) ||
        isNumbered(passage) ||
        parent?.type === "item"
      )
        continue;
      // Nothing says where the text under a bold line ends, so a later paragraph may not belong to it.
      const isUnplaced = parent?.depth === LABEL_DEPTH && passage !== part.passages[0];
      if (isUnplaced || isTerse(passage, part) || isExample(part) || POINTS_AWAY.test(prose)) continue;
      // Of two as strong, the one outside a subsection holds more widely.
      strays.push({ passage, rank: strength - (heading?.heading ? 0.5 : 0) });
    }
  }
  let taken = 0;
  for (const { passage } of strays.sort((a, b) => b.rank - a.rank).slice(0, STRAYS_TRIED)) {
    if ((selection.isWhole(passage) || selection.takeWhole(passage)) && ++taken === STRAYS_ALLOWED) break;
  }
}

function isExample(part: Part): boolean {
  return isUnder(part, EXAMPLE_HEADING) || isUnder(part, BAD_EXAMPLE);
}

function isListedAtTop(heading: Passage): boolean {
  return heading.heading ? isListedAtTop(heading.heading) : RULES_HEADING.test(heading.label);
}

/** Takes passages in order, passing over only bad examples. False if it had to stop. */
function read(passages: readonly Passage[], selection: Selection, mayCut: boolean): boolean {
  for (const passage of passages) {
    if (passage.introduces || selection.isWhole(passage) || takeAfterLeadIns(passage, selection)) continue;
    if (isBadExample(passage)) continue;
    if (mayCut) takeStart(passage, selection, false);
    return false;
  }
  return true;
}
