import { groupBy } from "@skillpress/model/collections";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import type { CodeBlock } from "../lower/block.ts";
import { shorterForms } from "./abridge.ts";
import { abridgeCode } from "./abridge-code.ts";
import { headingLabel, isFiller } from "./blocks.ts";
import { outlineCode } from "./code.ts";
import { formatLines } from "./excerpt.ts";
import { isNumbered, LABEL_DEPTH, type Passage } from "./passages.ts";
import type { Projectable } from "./projectable.ts";
import { CHARACTERS_PER_TOKEN, type Selection } from "./selection.ts";
import { isChinese } from "./sentences.ts";
import { shorten } from "./shorten.ts";
import {
  BACKGROUND_HEADING,
  BAD_EXAMPLE,
  EXAMPLE_HEADING,
  POINTS_AWAY,
  POINTS_BACK,
  PROBLEMS_HEADING,
  PROCEDURE_HEADING,
  RULES_HEADING,
  STEP,
  strengthOf,
} from "./wording.ts";

/** The most that each may take of the room there is, while others still wait. */
const SHARES = {
  opening: 0.6,
  openingAfterDescription: 0.3,
  steps: 0.75,
  leadingSteps: 0.85,
  warnings: 0.5,
  rules: 0.65,
  codeBeforeText: 0.6,
  beforeJump: 0.45,
};
/** Less room than this is not worth opening another part for. */
const LEAST_ROOM = 18;
const LEAST_ROOM_FOR_CODE = 45;
const STRAYS_TRIED = 5;
/** Rules picked out of running text. More of them make a core a heap of scraps. */
const STRAYS_ALLOWED = 2;
const LONGEST_RULE = 450;
const LONGEST_HEADING = 150;
const SHORT_ITEM = 100;
const TERSE = 50;
const OUTLINE_TOKENS = 50;

/** The passages directly under one heading, and what that heading and those above it say of them. */
interface Part {
  passages: Passage[];
  /** The words of its heading and of the title. */
  topic: string;
  is: (heading: RegExp) => boolean;
  /** The step that it is or is in. */
  step: Passage | undefined;
}

/** Fills a selection: the opening, the one procedure, the rules, and then the text in reading order. */
export function choose(all: readonly Passage[], atom: Projectable, selection: Selection): void {
  const title = atom.role === "section" ? atom.title : "";
  const content = all.filter(({ type }) => type !== "heading" && type !== "columns");
  if (content.length > 1 && restates(content[0] as Passage, atom.description)) content.shift();
  const parts = toParts(content, title);
  const background = new Set(parts.filter((part) => part.is(BACKGROUND_HEADING)));
  const main = parts.filter((part) => !background.has(part));

  const [opening] = main;
  const first = opening?.passages[0];
  if (opening && first?.type === "text") {
    if (atom.description) selection.within(SHARES.openingAfterDescription, () => takeText(first, selection));
    else selection.within(SHARES.opening, () => takeStart(opening, selection, false));
  }
  const isProcedure = ({ passages: [first] }: Part): boolean =>
    PROCEDURE_HEADING.test(headingLabel((first?.heading?.prose ?? title).slice(0, 100)));
  const numbered = parts.some(({ step }) => step) ? [] : main.filter(({ passages }) => passages.some(isNumbered));
  const procedures = numbered.filter(isProcedure).flatMap(stepLists);
  if (procedures.length === 1) selection.within(SHARES.steps, () => takeSteps(procedures[0] as Passage[], selection));
  selection.within(SHARES.warnings, () => takeWarnings(main, selection));
  selection.within(SHARES.rules, () => takeRules(parts, selection, Boolean(atom.description)));

  // Reading goes on past a cut only while it has shown little, and never past a step that is left out.
  const enough = selection.room * (1 - SHARES.beforeJump);
  const howTo = main.filter((part) => atom.description && (!part.passages[0]?.heading || part.is(PROCEDURE_HEADING)));
  for (const part of new Set([...howTo, ...main, ...background])) {
    if (selection.room < LEAST_ROOM) break;
    takeStart(part, selection, true);
    const isWhole = part.passages.every((passage) => selection.shown.has(passage));
    if (!isWhole && selection.room < enough) break;
    if (part.step && !selection.shown.has(part.step)) break;
  }
  // An opening that points ahead is better than no text, since the mark of the cut then says where to.
  const start = content.find(({ type }) => type === "text" || type === "item");
  if (selection.shown.size > 0 || !start) return;
  const forms = [start.text, ...shorterForms(start, selection.room * CHARACTERS_PER_TOKEN, true).reverse()];
  forms.some((form) => selection.take([[start, form]]));
}

function toParts(content: readonly Passage[], title: string): Part[] {
  // Many parts share the headings above them, so each is read once.
  const known = new Map<RegExp, Map<Passage | undefined, boolean>>();
  const isUnder = (heading: Passage | undefined, pattern: RegExp): boolean => {
    let answers = known.get(pattern);
    if (!answers) {
      answers = new Map();
      known.set(pattern, answers);
    }
    let answer = answers.get(heading);
    if (answer === undefined) {
      const name = heading?.prose ?? title;
      answer =
        (heading !== undefined && isUnder(heading.heading, pattern)) ||
        (name.length < LONGEST_HEADING && pattern.test(headingLabel(name)));
      answers.set(heading, answer);
    }
    return answer;
  };
  return [...groupBy(content, ({ heading }) => heading)].map(([heading, passages]) => {
    let step: Passage | undefined;
    for (let above = heading; above; above = above.heading) if (STEP.test(above.prose)) step = above;
    return { passages, step, topic: `${heading?.prose ?? ""} ${title}`, is: (pattern) => isUnder(heading, pattern) };
  });
}

function stepLists({ passages }: Part): Passage[][] {
  const steps = passages.filter((passage) => isNumbered(passage) && passage.parent?.type !== "item");
  return [...groupBy(steps, ({ block }) => block).values()].filter((list) => list.length > 1);
}

/** Whether a paragraph gives a role, or mostly the words of the description. */
function restates(first: Passage, description = ""): boolean {
  if (first.type !== "text" || first.introduces || description === "" || first.prose.length > LONGEST_RULE)
    return false;
  if (first.heading || strengthOf(first.prose) > 0) return false;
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
  if (!passage.introduces && selection.takeWhole(passage)) return true;
  const shown = selection.shown.get(passage)?.length ?? 0;
  const forms = shorterForms(passage, selection.room * CHARACTERS_PER_TOKEN);
  return forms.reverse().some((form) => form.length > shown && selection.take([[passage, form]]));
}

/** Every step whole, or else the first sentence of as many as fit. The mark of the cut names the others. */
function takeSteps(steps: readonly Passage[], selection: Selection): void {
  if (selection.take(steps.map((step) => [step, step.text]))) return;
  const longest = selection.room * CHARACTERS_PER_TOKEN;
  const brief = (step: Passage): [Passage, string] => [step, shorterForms(step, longest)[0] ?? step.text];
  if (steps.length < selection.room && selection.take(steps.map(brief))) return;
  selection.within(SHARES.leadingSteps, () => steps.every((step) => selection.take([brief(step)])));
}

/** Too short to say what it is about, and so clear only after the text before it. */
function isTerse(passage: Passage, { passages }: Part): boolean {
  const { type, prose, needs } = passage;
  if (type !== "text" || needs.length > 0 || passage === passages[0]) return false;
  return prose.length < (isChinese(prose) ? TERSE / 4 : TERSE) && splitSentences(prose).length === 1;
}

/** The first paragraphs labelled "Important" or the like, from outside steps and examples. */
function takeWarnings(parts: readonly Part[], selection: Selection): void {
  const standsAlone = (passage: Passage, part: Part): boolean =>
    !isTerse(passage, part) && !POINTS_AWAY.test(passage.prose) && !POINTS_BACK.test(passage.prose);
  const warnings = parts.flatMap((part) =>
    part.passages.filter(
      (passage) =>
        passage.warns &&
        passage.type === "text" &&
        !part.step &&
        !part.is(EXAMPLE_HEADING) &&
        standsAlone(passage, part),
    ),
  );
  for (const warning of warnings.slice(0, STRAYS_ALLOWED)) takeText(warning, selection);
}

/**
 * The lists under headings such as "Rules", each from its start, and then the strongest orders in the rest of the text.
 * None is taken out of a step or an example, and none is shortened.
 */
function takeRules(parts: readonly Part[], selection: Selection, isDescribed: boolean): void {
  const strays: { passage: Passage; strength: number }[] = [];
  for (const part of parts) {
    if (selection.room < LEAST_ROOM / 2) return;
    if (part.step) continue;
    const isListed = part.is(RULES_HEADING);
    const isExample = (): boolean => part.is(EXAMPLE_HEADING) || part.is(BAD_EXAMPLE);
    for (const passage of part.passages) {
      const { type, prose, introduces, parent } = passage;
      if (introduces || (type === "code" && !isListed)) continue;
      if (isListed || (parent?.type === "text" && RULES_HEADING.test(parent.prose))) {
        if (isExample() || !selection.takeWhole(passage)) break;
      } else if (prose.length < LONGEST_RULE && !isNumbered(passage) && parent?.type !== "item") {
        const strength = strengthOf(prose);
        // Nothing says where the text under a bold line ends, so a later paragraph may not belong to it.
        const isUnplaced = parent?.depth === LABEL_DEPTH && passage !== part.passages[0];
        // One item out of many must be worded more strongly than a paragraph.
        if (
          strength > (type === "item" ? 1 : 0) &&
          !isUnplaced &&
          !isTerse(passage, part) &&
          !isExample() &&
          !POINTS_AWAY.test(prose)
        )
          strays.push({ passage, strength });
      }
    }
  }
  // Alone, a stray rule would pass for what the text is about.
  if (!isDescribed && selection.shown.size === 0) return;
  let taken = 0;
  for (const { passage } of strays.sort((a, b) => b.strength - a.strength).slice(0, STRAYS_TRIED)) {
    if (selection.takeWhole(passage) && ++taken === STRAYS_ALLOWED) break;
  }
}

/** A part from its start, up to the first words that do not fit. Long code and bad examples may be passed over. */
function takeStart(part: Part, selection: Selection, mayCut: boolean): void {
  const { passages } = part;
  const lists = new Map(
    !mayCut || !passages.some(isNumbered) || part.is(PROBLEMS_HEADING)
      ? []
      : stepLists(part).map((steps) => [steps[0], steps]),
  );
  let passedOver: Passage | undefined;
  let hasText = false;
  for (const [index, passage] of passages.entries()) {
    const [before, after] = [passages[index - 1], passages[index + 1]];
    const steps = lists.get(passage);
    if (steps && !selection.shown.has(passage)) takeSteps(steps, selection);
    if (passage.introduces) continue;
    const isCode = passage.type === "code";
    const opensList = after?.block === passage.block && before?.block !== passage.block;
    // One short item of many is no sample of them.
    const sample = opensList && !after.introduces && passage.text.length < SHORT_ITEM ? [passage, after] : [passage];
    if (!(isCode && passedOver) && selection.take(sample.map((member) => [member, member.text]))) {
      hasText ||= !isCode && passage.text.length > SHORT_ITEM;
      continue;
    }
    if (BAD_EXAMPLE.test(passage.prose) || (passage.parent && BAD_EXAMPLE.test(passage.parent.prose))) continue;
    if (!mayCut && index > 0) return;
    // Text after code is about that code, unless text came before it too.
    if (isCode && !hasText) {
      const share = passages.slice(index).some(({ type }) => type !== "code") ? SHARES.codeBeforeText : 1;
      if (
        selection.within(share, () => takeCode(passage, part, selection)) ||
        takeCode(passage, part, selection) ||
        takeOutline(passage, selection)
      ) {
        passedOver = passage;
        hasText = true;
        continue;
      }
    }
    // Half an item is worth showing only where no whole one is.
    const isCut = sample.length === 1 && before?.block !== passage.block && takeText(passage, selection);
    if (!isCut && before?.introduces && !selection.shown.has(before)) takeText(before, selection);
    if (!isCode || !hasText) break;
    passedOver ??= passage;
  }
  if (passedOver) takeCode(passedOver, part, selection);
}

function takeCode(passage: Passage, { topic }: Part, selection: Selection): boolean {
  const room = selection.roomFor(passage);
  const text = room.tokens < LEAST_ROOM_FOR_CODE ? undefined : abridgeCode(passage.block as CodeBlock, topic, room);
  return text !== undefined && selection.take([[passage, text]]);
}

/** In place of code that has no part worth showing, a line on what it does. */
function takeOutline(passage: Passage, selection: Selection): boolean {
  const room = selection.roomFor(passage);
  const outline = room.tokens < 2 * LEAST_ROOM ? "" : outlineCode(passage.block as CodeBlock);
  if (outline === "") return false;
  const { text } = shorten(outline, room.resized(Math.min(OUTLINE_TOKENS, room.tokens - LEAST_ROOM / 2)));
  return selection.take([[passage, `[… ${formatLines(passage.lines)}: ${text}]`]]);
}
