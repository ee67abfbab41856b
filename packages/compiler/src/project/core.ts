import { kindFields } from "@skillpress/model/kinds";
import { oneLine } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isFiller, isNoise, proseOf } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { type Constraint, findConstraints } from "./constraints.ts";
import { findEssentials, renderEssentials } from "./essentials.ts";
import { fieldPieces } from "./field-core.ts";
import { takeLead } from "./lead.ts";
import { outlineCost, renderOutline } from "./outline.ts";
import type { Projectable } from "./projectable.ts";
import { chooseRules, costAlone, renderRules } from "./rules.ts";
import { fingerprint, isLeadIn, splitSentences } from "./sentences.ts";
import { shorten } from "./shorten.ts";
import { findProcedure, renderDetailedSteps, renderSteps } from "./steps.ts";

/** The most that each part may take of the ceiling while others still wait for room. */
const SHARES = { title: 0.2, description: 0.4, opening: 0.25, firstRule: 0.3, steps: 0.3, outline: 0.15 };

/** Shown without the good example that follows it, a bad one would be taken as advice. */
const COUNTER_EXAMPLE = /^[^\p{L}]{0,4}(?:bad|wrong|incorrect|错误示例|反例|плохо)(?: example)?(?:$|[:：]| [(—-])/iu;

/** The paragraphs of a core, for an atom whose `full` is too long. `content` is its blocks without the title. */
export function corePieces(atom: Projectable, content: readonly Block[], budget: Budget): string[] {
  const share = (part: keyof typeof SHARES): Budget => budget.resized(budget.tokens * SHARES[part]);
  const after = (pieces: readonly string[], reserved = 0): Budget =>
    budget.resized(budget.tokens - reserved - budget.total(pieces));

  const essentials = findEssentials(atom);
  const blocks = withoutEmptyHeadings(withoutDeclared(atom, content));
  const found = findConstraints(blocks, atom.title);
  const seeksSteps =
    (atom.kind === "method" || atom.role === "document") && !essentials.some(({ name }) => name === "steps");
  const procedure = seeksSteps ? findProcedure(blocks, atom.role === "section" ? atom.title : "") : undefined;

  const title = renderTitle(atom, share("title"));
  if (atom.body === "" && atom.cards.length === 0 && (atom.role === "atom" || atom.role === "document"))
    return [title, ...fieldPieces(atom, after([title]))];
  const forFirstRule = Math.min(found[0] ? costAlone(found[0], budget) : 0, share("firstRule").tokens);
  const isCrowded = essentials.length === 1 && (found.length > 1 || procedure !== undefined);
  const head = [
    title,
    ...renderEssentials(essentials, isCrowded ? share("description") : after([title], forFirstRule)),
  ];

  const said = found.length > 0 ? fingerprint(head.join("")) : "";
  const constraints = found.filter(({ key }) => !said.includes(key));

  const all = takeLead(blocks, after(head));
  if (all.whole.size === blocks.length) return [...head, ...all.pieces];

  // Without a description, the opening paragraph says what the rest is about.
  const opening = essentials.length > 0 ? [] : openingOf(blocks, share("opening"));
  const forOutline = Math.min(outlineCost(blocks, budget), share("outline").tokens);
  const forSteps = after([...head, ...opening], forFirstRule + forOutline / 2);
  const stepsLimit = constraints.length > 1 ? Math.min(forSteps.tokens, share("steps").tokens) : forSteps.tokens;
  const steps = procedure ? renderSteps(procedure, budget.resized(stepsLimit)) : "";
  const chosen = chooseRules(constraints, after([...head, ...opening, steps], forOutline), after([...head, steps]));

  const inSteps = new Set(steps ? procedure?.blocks : []);
  const leadEnd = blocks.findIndex((block) => inSteps.has(block) || COUNTER_EXAMPLE.test(proseOf(block)));
  const leading = leadEnd < 0 ? blocks : blocks.slice(0, leadEnd);
  const lead = takeLead(leading, after([...head, steps, renderRules(chosen, constraints.length)], forOutline), chosen);
  const isElsewhere = ({ block }: Constraint): boolean => !lead.whole.has(block);
  const rules = renderRules(chosen.filter(isElsewhere), constraints.filter(isElsewhere).length);
  const isNew = (text: string): boolean =>
    !chosen.some(({ sentence }) => text.includes(sentence.slice(0, 40).replace(/[.。]$/, "")));

  const roomForDetail = after([...head, ...lead.pieces, rules], forOutline);
  const finalSteps = (procedure && steps && renderDetailedSteps(procedure, roomForDetail, isNew)) || steps;
  const body = [...head, ...lead.pieces.toSpliced(endOfIntroduction(lead.pieces), 0, finalSteps, rules)];
  const rest = blocks.filter((block) => !lead.whole.has(block) && !inSteps.has(block));
  return [...body, renderOutline(rest, after(body), isNew, steps ? "each step in detail" : undefined)];
}

/** Steps and rules go above the first heading, or they would seem to belong under it. */
function endOfIntroduction(pieces: readonly string[]): number {
  let end = pieces.findIndex((piece) => piece.startsWith("#"));
  if (end < 0) return pieces.length;
  while (isLeadIn(pieces[end - 1] ?? "")) end--;
  return end;
}

function renderTitle({ title, parentTitle }: Projectable, budget: Budget): string {
  const own = `# ${oneLine(title)}`;
  const placed = parentTitle && parentTitle !== title ? `${own} (${oneLine(parentTitle)})` : own;
  return budget.fits(placed) ? placed : shorten(own, budget).text;
}

function openingOf(blocks: readonly Block[], budget: Budget): string[] {
  const end = blocks.findIndex((block) => block.type !== "heading");
  return blocks[end]?.type === "paragraph" ? takeLead(blocks.slice(0, end + 1), budget).pieces : [];
}

/** Drops noise, opening lines that add nothing to the description, and sections that core gives as key fields. */
function withoutDeclared(atom: Projectable, content: readonly Block[]): Block[] {
  const keyFields = atom.fields.filter((field) => field.inBody && kindFields(atom.kind).includes(field.name));
  const inBody = new Set(keyFields.map(({ name }) => fingerprint(name)));
  const description = fingerprint(atom.description ?? "");
  const addsNothing = (prose: string): boolean =>
    description !== "" && (description.includes(fingerprint(prose)) || splitSentences(prose).every(isFiller));
  let fieldDepth = 0;
  return content.filter((block, index) => {
    if (block.type === "heading" && inBody.size > 0 && (fieldDepth === 0 || block.depth <= fieldDepth)) {
      fieldDepth = inBody.has(fingerprint(headingLabel(block.prose))) ? block.depth : 0;
    }
    if (fieldDepth > 0 || isNoise(block)) return false;
    return block.type !== "paragraph" || (block.prose !== "$ARGUMENTS" && (index > 2 || !addsNothing(block.prose)));
  });
}

function withoutEmptyHeadings(blocks: readonly Block[]): Block[] {
  const kept: Block[] = [];
  for (const block of blocks.toReversed()) {
    const next = kept.at(-1);
    const isEmpty = block.type === "heading" && (!next || (next.type === "heading" && next.depth <= block.depth));
    if (!isEmpty) kept.push(block);
  }
  // An outline of bare headings is all that such a text has to show.
  return kept.length > 0 ? kept.reverse() : [...blocks];
}
