import { uniqueBy } from "@skillpress/model/collections";
import { kindFields } from "@skillpress/model/kinds";
import { oneLine } from "@skillpress/model/text";
import type { Budget } from "./budget.ts";
import { flattenValue, renderField } from "./fields.ts";
import { asParagraph } from "./full.ts";
import type { FieldValue, Projectable } from "./projectable.ts";
import { shorten } from "./shorten.ts";

/** Something that the author declared and that an agent needs in order to act. */
interface Essential {
  name?: string;
  value: FieldValue;
}

/** The description, the kind's key fields, and the criteria of the card that gives the summary. */
export function findEssentials(atom: Projectable): Essential[] {
  const card = atom.role === "section" ? atom.cards[0] : undefined;
  const fields = (atom.fields.length > 0 ? kindFields(atom.kind) : []).flatMap(
    (name) => atom.fields.find((field) => field.name === name) ?? [],
  );
  if (!card && !atom.description && fields.length === 0) return [];
  const essentials: Essential[] = [
    { value: oneLine(card?.what ?? "") },
    { value: oneLine(atom.description ?? "") },
    ...fields,
    { name: "Use when", value: oneLine(card?.use_when ?? "") },
    { name: "Avoid when", value: oneLine(card?.avoid_when ?? "") },
  ];
  const isField = (value: FieldValue): boolean => fields.some((field) => field.value === value);
  const stated = essentials.filter(({ name, value }) => value !== "" && (name !== undefined || !isField(value)));
  return uniqueBy(stated, ({ name, value }) => name ?? value);
}

/** Shares the budget out: short ones stay whole, and long ones split what is left. */
export function renderEssentials(essentials: readonly Essential[], budget: Budget): string[] {
  const entries = essentials.map((essential) => {
    const { name, value } = essential;
    const text = name === undefined ? asParagraph(flattenValue(value)) : renderField(name, value);
    return { essential, text, cost: Math.min(budget.cost(text), budget.tokens + 1) };
  });
  let room = budget.tokens;
  for (const [index, entry] of entries.toSorted((a, b) => a.cost - b.cost).entries()) {
    const share = budget.resized(room / (entries.length - index));
    if (entry.cost > share.tokens) entry.text = share.tokens < 6 ? "" : abridge(entry.essential, share);
    if (entry.text) room -= budget.cost(entry.text);
  }
  return entries.map((entry) => entry.text).filter(Boolean);
}

function abridge({ name, value }: Essential, budget: Budget): string {
  if (name === undefined) return shorten(asParagraph(flattenValue(value)), budget).text;
  if (Array.isArray(value)) {
    const leading = budget.longest(
      Math.min(value.length - 1, budget.tokens),
      (size) => `${renderField(name, value.slice(0, size))}\n(${value.length - size} more in full)`,
    );
    if (leading) return leading.text;
  }
  return shorten(flattenValue(value), budget, `${name}: `).text;
}
