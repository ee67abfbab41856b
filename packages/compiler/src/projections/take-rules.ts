import { splitSentences } from "@skillpress/model/markdown/sentences";
import { isExample, isUnder, type Part } from "./parts.ts";
import { isNumbered, LABEL_DEPTH, type Passage } from "./passages.ts";
import type { Selection } from "./selection.ts";
import { isChinese } from "./sentences.ts";
import { LEAST_ROOM, takeText } from "./take.ts";
import { EXAMPLE_HEADING, POINTS_AWAY, POINTS_BACK, RULES_HEADING, strengthOf } from "./wording.ts";

const STRAYS_TRIED = 5;
/** Rules picked out of running text. More of them make a core a heap of scraps. */
const STRAYS_ALLOWED = 2;
export const LONGEST_RULE = 450;
const TERSE = 50;

/** The first paragraphs labelled "Important" or the like, from outside steps and examples. */
export function takeWarnings(parts: readonly Part[], selection: Selection): void {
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
export function takeListedRules(parts: readonly Part[], selection: Selection): void {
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
export function takeStrays(parts: readonly Part[], selection: Selection, onlyShouted: boolean): void {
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

function isListedAtTop(heading: Passage): boolean {
  return heading.heading ? isListedAtTop(heading.heading) : RULES_HEADING.test(heading.label);
}
