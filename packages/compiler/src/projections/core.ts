import type { LineRange } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";
import { kindFields } from "@skillpress/model/kinds";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isDateLine, isFiller, isNoise } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { choose, fillUp } from "./choose.ts";
import { findEssentials, renderEssentials } from "./essentials.ts";
import { renderClosing, renderExcerpt } from "./excerpt.ts";
import { fieldPieces } from "./field-core.ts";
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
  const after = (...pieces: string[]): Budget => budget.resized(budget.tokens - budget.total(pieces));

  const title = renderTitle(atom, share("title"));
  if (atom.body === "" && atom.cards.length === 0 && (atom.role === "atom" || atom.role === "document"))
    return [title, ...fieldPieces(atom, after(title))];

  const essentials = findEssentials(atom);
  const passages = toPassages(content, findSkipped(atom, content));
  const lines: LineRange = [atom.blocks[0]?.lines[0] ?? 1, atom.blocks.at(-1)?.lines[1] ?? 1];
  const place = renderClosing(atom.source, lines, [], share("place"));

  // Without the header of `full`, all may fit.
  if (sum(passages, ({ text }) => text.length) < budget.tokens * CHARACTERS_PER_TOKEN) {
    const head = [title, ...renderEssentials(essentials, after(title))];
    const whole = new Selection(passages, after(...head));
    if (passages.length === 0 || (!passages.at(-1)?.introduces && whole.takeWhole(...passages)))
      return [...head, ...renderExcerpt(passages, whole.shown).paragraphs];
  }

  const forEssentials = share(essentials.some(({ name }) => name) ? "declarations" : "description");
  const head = [title, ...renderEssentials(essentials, forEssentials, after(title, place))];
  const selection = new Selection(passages, after(...head, place));
  const least = budget.tokens * LEAST_TEXT - budget.total(head);
  const forNames = Math.ceil(roomForNames(passages, budget));
  selection.room -= forNames;
  const order = choose(passages, atom, selection);
  // Enough of the text is worth more than the names of all its parts.
  selection.room += Math.min(forNames, Math.max(0, least + 2 * TOKENS_FOR_LINES - selection.spent - selection.room));
  fillUp(order, selection, least, false);
  selection.room = after(...head, place, ...renderExcerpt(passages, selection.shown).paragraphs).tokens;
  fillUp(order, selection, least, true);

  // Marks were priced by estimate, so the last passages taken may have to go.
  do {
    const { paragraphs, missing } = renderExcerpt(passages, selection.shown);
    const room = after(...head, ...paragraphs);
    if (room.fits(place))
      return [...head, ...paragraphs, missing.length > 0 ? renderClosing(atom.source, lines, missing, room) : place];
  } while (selection.undo());
  return [...head, renderClosing(atom.source, lines, [], after(...head))];
}

/** About what the closing line needs to name the top parts, but for the first, which is nearly always shown. */
function roomForNames(passages: readonly Passage[], { tokens }: Budget): number {
  const under = groupBy(
    passages.filter(({ type }) => type === "heading"),
    ({ heading }) => heading,
  );
  let top = under.get(undefined) ?? [];
  // Under a lone heading, the parts are its subsections.
  while (top.length === 1) top = under.get(top[0]) ?? [];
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

/** Tables of contents, badges, dates, opening lines that add nothing to the description, and sections given as key fields. */
function findSkipped(atom: Projectable, content: readonly Block[]): Set<Block> {
  const keyFields = atom.fields.filter((field) => field.inBody && kindFields(atom.kind).includes(field.name));
  const inBody = new Set(keyFields.map(({ name }) => fingerprint(name)));
  const description = fingerprint(atom.description ?? "");
  const addsNothing = (prose: string): boolean =>
    description !== "" && (description.includes(fingerprint(prose)) || splitSentences(prose).every(isFiller));
  let fieldDepth = 0;
  const skipped = content.filter((block, index) => {
    if (block.type === "heading" && inBody.size > 0 && (fieldDepth === 0 || block.depth <= fieldDepth)) {
      fieldDepth = inBody.has(fingerprint(headingLabel(block.prose))) ? block.depth : 0;
    }
    if (fieldDepth > 0) return true;
    if (block.type === "heading" || block.type === "list") return isNoise(block);
    if (index < 3 && block.type === "paragraph" && isDateLine(block.prose)) return true;
    // A short line costs no more than the mark of its cut.
    if (block.type !== "paragraph" || block.prose.length < SHORT_LINE) return false;
    return (block.source.startsWith("[") && isNoise(block)) || (index < 3 && addsNothing(block.prose));
  });
  return new Set(skipped);
}
