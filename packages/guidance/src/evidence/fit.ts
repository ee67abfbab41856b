import { groupBy, sum } from "@skillpress/model/collections";
import { isWithin } from "@skillpress/model/folder-paths";
import { harmlessJson } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { Budget, BudgetName } from "./budgets.ts";
import type { Configuration } from "./configuration.ts";
import { CONFIDENCES, type Fact } from "./fact.ts";
import type { Scope } from "./scopes.ts";

export interface Evidence {
  schema_version: number;
  tool_version: string;
  repository: { revision: string | null; dirty: boolean | null; configuration: Configuration };
  budget: Budget & { name: BudgetName; omitted?: Omitted };
  /** The folder that was asked about. */
  scope: string;
  scopes: Scope[];
  facts: Fact[];
}

interface Omitted {
  facts: number;
  by_category: Record<string, number>;
  by_confidence: Record<string, number>;
  list_items: number;
  scopes: number;
  hint: string;
}

/** The shares of the ceiling that the list of scopes, and any one fact, may take. */
const SCOPES_SHARE = 0.12;
const FACT_SHARE = 0.12;
const DETAIL_SHARE = 0.03;

/** One JSON document, with a line for each scope and fact. Indenting it would double its tokens. */
export function formatEvidence({ scopes, facts, ...head }: Evidence): string {
  const list = (items: object[]): string => `[\n${items.map((item) => harmlessJson(item)).join(",\n")}\n]`;
  return `${harmlessJson(head).slice(0, -1)},\n"scopes":${list(scopes)},\n"facts":${list(facts)}}\n`;
}

/** Sheds until the document, as `formatEvidence` prints it, is within its budget. */
export function fitEvidence(whole: Evidence): Evidence {
  const ceiling = whole.budget.input_tokens;
  const size = (evidence: Evidence): number => countTokens(formatEvidence(evidence));
  if (size(whole) <= ceiling) return whole;

  // Facts about the folders further down are detail: each can be had in full with --scope.
  const isDetail = (fact: Fact): boolean => !isWithin(fact.scope, whole.scope);
  const rank = (fact: Fact): number =>
    fact.category === "problems"
      ? -1
      : Number(isDetail(fact)) * CONFIDENCES.length + CONFIDENCES.indexOf(fact.confidence);
  const matters = (scope: Scope): number => Number(scope.exists) + 2 * Number(isWithin(scope.path, whole.scope));
  const places = new Map(whole.facts.map(({ scope }, place) => [scope, place]));
  const placeOf = ({ path }: Scope): number => places.get(path) ?? whole.facts.length;
  const scopes = takeWithin(
    whole.scopes.toSorted((a, b) => matters(b) - matters(a) || placeOf(a) - placeOf(b)),
    SCOPES_SHARE * ceiling,
  );
  const room = ceiling - size(assemble(whole, scopes, []));
  const ranked = whole.facts.toSorted((a, b) => rank(a) - rank(b));
  const shortened = (facts: Fact[], share: number): Fact[] => facts.map((fact) => shorten(fact, share * ceiling));
  // Shorter lists are a smaller loss than a whole fact about the scope itself.
  const own = ranked.filter((fact) => !isDetail(fact));
  const share = [2 * FACT_SHARE, FACT_SHARE, FACT_SHARE / 2].find(
    (each) => sum(shortened(own, each), cost) <= 0.8 * room,
  );
  const facts = takeWithin(
    [...shortened(own, share ?? DETAIL_SHARE), ...shortened(ranked.filter(isDetail), DETAIL_SHARE)],
    room,
  );
  // The costs of lines add up only nearly, so the printed text has the last word.
  while (facts.length > 0 && size(assemble(whole, scopes, facts)) > ceiling) facts.pop();
  return assemble(whole, scopes, facts);
}

function assemble(whole: Evidence, scopes: Scope[], facts: Fact[]): Evidence {
  const kept = new Map(facts.map((fact) => [fact.id, fact]));
  const shed = whole.facts.filter(({ id }) => !kept.has(id));
  const tally = (keyOf: (fact: Fact) => string): Record<string, number> =>
    Object.fromEntries([...groupBy(shed, keyOf)].map(([key, group]) => [key, group.length]));
  const omitted = {
    facts: shed.length,
    by_category: tally(({ category }) => category),
    by_confidence: tally(({ confidence }) => confidence),
    list_items: sum(facts, ({ more = 0 }) => more),
    scopes: whole.scopes.length - scopes.length,
    hint: `Narrow it with --scope FOLDER${whole.budget.name === "deep" ? "" : ", or use a larger --budget"}.`,
  };
  return {
    ...whole,
    budget: { ...whole.budget, omitted },
    scopes: whole.scopes.filter((scope) => scopes.includes(scope)),
    facts: whole.facts.flatMap(({ id }) => kept.get(id) ?? []),
  };
}

function shorten(fact: Fact, room: number): Fact {
  if (!Array.isArray(fact.value)) return fact;
  const value = takeWithin(fact.value, room);
  if (value.length === 0) value.push(fact.value[0]);
  return value.length === fact.value.length ? fact : { ...fact, value, more: fact.value.length - value.length };
}

/** The first items that fit. */
function takeWithin<Item>(items: readonly Item[], room: number): Item[] {
  let left = room;
  const end = items.findIndex((item) => {
    left -= cost(item);
    return left < 0;
  });
  return items.slice(0, end < 0 ? undefined : end);
}

function cost(item: unknown): number {
  return countTokens(`${harmlessJson(item)},\n`);
}
