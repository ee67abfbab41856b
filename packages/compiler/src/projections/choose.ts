import { groupBy } from "@skillpress/model/collections";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { headingLabel, isFiller } from "./blocks.ts";
import { isUnder, type Part, toParts } from "./parts.ts";
import { isNumbered, type Passage } from "./passages.ts";
import type { Projectable } from "./projectable.ts";
import type { Selection } from "./selection.ts";
import { isBadExample, LEAST_ROOM, read, takeAfterLeadIns, takeStart, takeSteps, takeText } from "./take.ts";
import { LONGEST_RULE, takeListedRules, takeStrays, takeWarnings } from "./take-rules.ts";
import { BACKGROUND_HEADING, PROBLEMS_HEADING, PROCEDURE_HEADING, STATES_PURPOSE, strengthOf } from "./wording.ts";

/** The most that each may take of the room there is, while others still wait. */
const SHARES = { opening: 0.6, openingAfterDescription: 0.3, steps: 0.75, warnings: 0.5, rules: 0.65, firstRule: 0.4 };
const FAR_SHORT = 30;
const AMPLE_ROOM = 90;
const PARTS_TRIED = 6;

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
