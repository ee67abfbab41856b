import { splitBoundaries } from "@skillpress/model/boundaries";
import { uniqueBy } from "@skillpress/model/collections";
import { kindFields } from "@skillpress/model/kinds";
import { joinSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import { CUT, openingsOf } from "./abridge.ts";
import { type Budget, MAX_CHARACTERS_PER_TOKEN } from "./budget.ts";
import { flattenValue, renderField } from "./fields.ts";
import { asParagraph } from "./full.ts";
import type { FieldValue, Projectable } from "./projectable.ts";
import { closeSentence } from "./sentences.ts";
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

/**
 * Shares the budget out: short ones stay whole, and long ones split what is left. A first sentence, and what the atom
 * is not for, may go over the budget, up to `utmost`.
 */
export function renderEssentials(essentials: readonly Essential[], budget: Budget, utmost = budget): string[] {
  const entries = essentials.map((essential) => {
    const { name, value } = essential;
    const text = name === undefined ? asParagraph(flattenValue(value)) : renderField(name, value);
    return { essential, text, cost: Math.min(utmost.cost(text), utmost.tokens + 1) };
  });
  let room = Math.min(budget.tokens, utmost.tokens);
  let spare = utmost.tokens - room;
  for (const [index, entry] of entries.toSorted((a, b) => a.cost - b.cost).entries()) {
    const share = budget.resized(room / (entries.length - index));
    if (entry.cost > share.tokens) entry.text = abridge(entry.essential, share, budget.resized(share.tokens + spare));
    const cost = entry.text ? utmost.cost(entry.text) : 0;
    room -= Math.min(cost, share.tokens);
    spare -= Math.max(0, cost - share.tokens);
  }
  return entries.map((entry) => entry.text).filter(Boolean);
}

/** Less room than this holds no thought. */
const LEAST_TOKENS = 6;
/** How far a first sentence may go over its share to stay whole. */
const OVERRUN = 1.25;

function abridge({ name, value }: Essential, budget: Budget, utmost: Budget): string {
  if (utmost.tokens < LEAST_TOKENS) return "";
  if (name === undefined) return abridgeDescription(asParagraph(flattenValue(value)), budget, utmost);
  if (Array.isArray(value)) {
    const leading = budget.longest(
      Math.min(value.length - 1, budget.tokens),
      (size) => `${renderField(name, value.slice(0, size))}\n(${value.length - size} more in full)`,
    );
    if (leading) return leading.text;
  }
  return abridgeLine(`${name}: ${flattenValue(value)}`, name === "Avoid when" ? utmost : budget, utmost);
}

/** What a description says the atom is not for gets room first, and what it is for gets the rest. */
function abridgeDescription(description: string, budget: Budget, utmost: Budget): string {
  const { purpose, boundaries } = splitBoundaries(description);
  if (boundaries.length === 0) return abridgeLine(description, budget, utmost);
  const asSentence = (clause: string): string => closeSentence(clause.charAt(0).toUpperCase() + clause.slice(1));
  const forBoundaries = utmost.resized(utmost.tokens * 0.75);
  const notFor = abridgeLine(joinSentences(boundaries.map(asSentence)), forBoundaries, forBoundaries);
  const left = utmost.resized(utmost.tokens - utmost.cost(notFor));
  const share = budget.resized(
    Math.min(left.tokens, Math.max(budget.tokens * 0.6, budget.tokens - utmost.cost(notFor))),
  );
  return asParagraph(`${left.tokens < LEAST_TOKENS ? "" : abridgeLine(purpose, share, left)} ${notFor}`.trim());
}

/** The line, or its first sentences, or failing that a shortened first sentence. A cut is marked. */
function abridgeLine(line: string, budget: Budget, utmost: Budget): string {
  const stretched = budget.resized(Math.min(utmost.tokens, Math.max(LEAST_TOKENS, budget.tokens * OVERRUN)));
  if (budget.fits(line)) return line;
  const forms = openingsOf(line, stretched.tokens * MAX_CHARACTERS_PER_TOKEN).map((opening) =>
    opening === line ? line : `${opening} ${CUT}`,
  );
  const whole = budget.longest(forms.length, (size) => forms[size - 1] as string)?.text ?? forms[0];
  if (whole !== undefined && stretched.fits(whole)) return whole;
  const { text } = shorten(line, stretched.resized(stretched.tokens - 3));
  return text.endsWith("…") ? text : `${text} ${CUT}`;
}
