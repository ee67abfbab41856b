import type { LineRange } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import { kindFields } from "@skillpress/model/kinds";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isDateLine, isFiller, isNoise } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { choose, fillUp } from "./choose.ts";
import { closeWithParts, closeWithPlace, pointTo } from "./closing.ts";
import { findEssentials, renderEssentials } from "./essentials.ts";
import { renderExcerpt } from "./excerpt.ts";
import { fieldPieces } from "./field-core.ts";
import { linkNeeds } from "./needs.ts";
import { type Passage, toPassages } from "./passages.ts";
import type { Projectable } from "./projectable.ts";
import { CHARACTERS_PER_TOKEN, Selection } from "./selection.ts";
import { fingerprint } from "./sentences.ts";
import { shorten } from "./shorten.ts";
import { STEP } from "./wording.ts";

/** The most that each part may take of the ceiling while others still wait for room. */
const SHARES = {
  title: 0.2,
  description: 0.33,
  declarations: 0.48,
  place: 0.25,
  parts: 0.17,
  steps: 0.25,
};
/** The share of the ceiling that the author's words must fill, though that takes a rougher cut. */
const LEAST_TEXT = 0.62;
const SHORT_LINE = 40;
const TOKENS_FOR_LINES = 6;

/** The paragraphs of a core, for an atom whose `full` is too long. `content` is its blocks without the title. */
export function corePieces(atom: Projectable, content: readonly Block[], budget: Budget): string[] {
  const share = (part: keyof typeof SHARES): Budget => budget.resized(budget.tokens * SHARES[part]);
  const after = (cost: number): Budget => budget.resized(budget.tokens - cost);

  const title = renderTitle(atom, share("title"));
  const titleCost = budget.total([title]);
  if (atom.body === "" && atom.cards.length === 0 && (atom.role === "atom" || atom.role === "document"))
    return [title, ...fieldPieces(atom, after(titleCost))];

  const essentials = findEssentials(atom);
  const passages = toPassages(content, findSkipped(atom, content));
  linkNeeds(passages);

  // Without the header of `full`, all may fit.
  if (isShorter(passages, budget.tokens * CHARACTERS_PER_TOKEN)) {
    const head = [title, ...renderEssentials(essentials, after(titleCost))];
    const whole = new Selection(after(budget.total(head)));
    if (passages.length === 0 || (!passages.at(-1)?.introduces && whole.takeWhole(...passages)))
      return [...head, ...renderExcerpt(passages, whole.shown).paragraphs];
  }

  const pointer = pointTo(atom.source);
  const lines: LineRange = [atom.blocks[0]?.lines[0] ?? 1, atom.blocks.at(-1)?.lines[1] ?? 1];
  const place = closeWithPlace(pointer, lines, share("place"));
  const placeCost = budget.total([place]);
  const forEssentials = share(essentials.some(({ name }) => name) ? "declarations" : "description");
  const head = [title, ...renderEssentials(essentials, forEssentials, after(titleCost + placeCost))];
  const headCost = budget.total(head);
  const selection = new Selection(after(headCost + placeCost));
  const least = budget.tokens * LEAST_TEXT - headCost;
  const forNames = Math.ceil(roomForNames(passages, budget));
  selection.room -= forNames;
  const order = choose(passages, atom, selection);
  // Enough of the text is worth more than the names of all its parts.
  selection.room += Math.min(forNames, Math.max(0, least + 2 * TOKENS_FOR_LINES - selection.spent - selection.room));
  fillUp(order, selection, least, false);
  let excerpt = renderExcerpt(passages, selection.shown);
  const { takings } = selection;
  selection.room = after(headCost + placeCost + budget.total(excerpt.paragraphs)).tokens;
  fillUp(order, selection, least, true);

  // Marks were priced by estimate, so the last passages taken may have to go.
  for (let isStale = selection.takings > takings; ; isStale = true) {
    if (isStale) excerpt = renderExcerpt(passages, selection.shown);
    const { paragraphs, missing } = excerpt;
    const room = after(headCost + budget.total(paragraphs));
    if (room.fits(place)) {
      if (missing.length === 0) return [...head, ...paragraphs, place];
      return [...head, ...paragraphs, closeWithParts(pointer, missing, room) ?? closeWithPlace(pointer, lines, room)];
    }
    if (!selection.undo()) return [...head, closeWithPlace(pointer, lines, after(headCost))];
  }
}

function isShorter(passages: readonly Passage[], characters: number): boolean {
  let length = 0;
  for (const { text } of passages) {
    length += text.length;
    if (length >= characters) break;
  }
  return length < characters;
}

/** About what the closing line needs to name the top parts, but for the first, which is nearly always shown. */
function roomForNames(passages: readonly Passage[], { tokens }: Budget): number {
  const headings = passages.filter(({ type }) => type === "heading");
  const under = (above?: Passage): Passage[] => headings.filter(({ heading }) => heading === above);
  let top = under();
  // Under a lone heading, the parts are its subsections.
  while (top.length === 1) top = under(top[0]);
  const later = top.slice(1);
  const hasSteps = later.filter(({ prose }) => STEP.test(prose)).length > 1;
  const wanted = sum(later, ({ prose }) => prose.length / 5 + TOKENS_FOR_LINES);
  return Math.min(wanted, tokens * SHARES[hasSteps ? "steps" : "parts"]);
}

function renderTitle({ title, parentTitle }: Projectable, budget: Budget): string {
  const own = `# ${oneLine(title)}`;
  const placed = parentTitle && parentTitle !== title ? `${own} (${oneLine(parentTitle)})` : own;
  return budget.fits(placed) ? placed : shorten(own, budget).text;
}

/**
 * For each block, whether to leave it out: tables of contents, badges, dates, opening lines that add nothing to the
 * description, and sections given as key fields.
 */
function findSkipped(atom: Projectable, content: readonly Block[]): boolean[] {
  const inBody = atom.fields
    .filter((field) => field.inBody && kindFields(atom.kind).includes(field.name))
    .map(({ name }) => fingerprint(name));
  let description: string | undefined;
  const addsNothing = (prose: string): boolean => {
    description ??= atom.description ? fingerprint(atom.description) : "";
    return description !== "" && (description.includes(fingerprint(prose)) || splitSentences(prose).every(isFiller));
  };
  let fieldDepth = 0;
  return content.map((block, index) => {
    const { type } = block;
    if (type === "heading" && inBody.length > 0 && (fieldDepth === 0 || block.depth <= fieldDepth)) {
      fieldDepth = inBody.includes(fingerprint(headingLabel(block.prose))) ? block.depth : 0;
    }
    if (fieldDepth > 0) return true;
    if (type === "heading" || type === "list") return isNoise(block);
    if (type !== "paragraph") return false;
    if (index < 3 && isDateLine(block.prose)) return true;
    // A short line costs no more than the mark of its cut.
    if (block.prose.length < SHORT_LINE) return false;
    return (block.source.startsWith("[") && isNoise(block)) || (index < 3 && addsNothing(block.prose));
  });
}
