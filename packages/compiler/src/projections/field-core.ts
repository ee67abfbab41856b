import { sum } from "@skillpress/model/collections";
import { VERB_NAMES } from "@skillpress/model/verbs";
import type { Budget } from "./budget.ts";
import { findEssentials, renderEssentials } from "./essentials.ts";
import { renderField } from "./fields.ts";
import type { Field, Projectable } from "./projectable.ts";
import { shorten } from "./shorten.ts";

/** The manifest and the index have these, and they say nothing of how to act. */
const BOOKKEEPING = new Set<string>([
  ...VERB_NAMES,
  ...["id", "version", "domain", "tags", "keywords", "status", "quality", "license", "author", "metadata"],
]);
/** Fields that say what to do get room first, and background last, whole or not at all. */
const INSTRUCTS = /instead|^(?:checks?|fix|remed|must|never|do$|dont$|avoid|use-when|applies|exception|constraint)/;
const BACKGROUND = /^(?:notes?|examples?|sources?|references?|attributed|history)(?:-|$)/;
/** A field cut shorter than this says too little to be worth its room. */
const LEAST_TOKENS = 25;
const OUTLINE_SHARE = 0.15;
/** The most that the description and key fields may take while instructions wait for room. */
const ESSENTIALS_SHARE = 0.6;

/** The core of an atom that is all fields and no body: the essentials, what else fits, and the names of the rest. */
export function fieldPieces(atom: Projectable, budget: Budget): string[] {
  const essentials = findEssentials(atom);
  const isEssential = new Set(essentials.map(({ name }) => name));
  const others = atom.fields
    .filter(({ name, value }) => !isEssential.has(name) && !BOOKKEEPING.has(name) && value.length !== 0)
    .sort((a, b) => rank(a) - rank(b));
  const forOutline = budget.resized(budget.tokens * OUTLINE_SHARE);
  let room = budget.tokens - (others.length > 0 ? budget.cost(outline(others, forOutline)) : 0);

  const instructions = others.filter((field) => rank(field) === 0);
  const wanted = sum(renderEssentials(instructions, budget), (piece) => budget.cost(piece));
  const pieces = renderEssentials(essentials, budget.resized(Math.max(room - wanted, room * ESSENTIALS_SHARE)));
  room -= sum(pieces, (piece) => budget.cost(piece));
  let shown = 0;
  for (const field of others) {
    const [piece] = room >= LEAST_TOKENS ? renderEssentials([field], budget.resized(room)) : [];
    if (piece === undefined || piece.endsWith("…")) break;
    if (rank(field) === 2 && piece !== renderField(field.name, field.value)) break;
    pieces.push(piece);
    room -= budget.cost(piece);
    shown++;
  }
  return shown < others.length ? [...pieces, outline(others.slice(shown), forOutline)] : pieces;
}

function rank({ name }: Field): number {
  return INSTRUCTS.test(name) ? 0 : BACKGROUND.test(name) ? 2 : 1;
}

function outline(fields: readonly Field[], budget: Budget): string {
  return shorten(`${fields.map(({ name }) => name).join(", ")}.`, budget, "More in full: ").text;
}
