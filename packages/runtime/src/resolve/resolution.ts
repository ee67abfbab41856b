import type { Level } from "@skillpress/model/atom";
import { append, sum } from "@skillpress/model/collections";
import type { Address } from "../build-set.ts";
import type { ResolvedPassage } from "../passages/excerpts.ts";
import { containers, type Load } from "./loads.ts";
import type { Confidence } from "./matches.ts";
import type { MoreEntry } from "./more.ts";
import { dependenciesFirst } from "./order.ts";
import type { Selection } from "./selection.ts";

export interface ResolvedAtom extends Address {
  id: string;
  level: Level;
  tokens: number;
  reason: string;
  /** Asked for or matched, as opposed to brought by another atom. */
  direct: boolean;
}

export interface Resolution {
  /** Dependencies first. */
  atoms: ResolvedAtom[];
  /** What the text has of a match that is too long to print whole, and of its references. */
  passages: ResolvedPassage[];
  /** The best of what did not load for a query, as the text lists it. */
  more: MoreEntry[];
  /** Whether the best match fits the query well enough to act on. */
  confidence: Confidence;
  excluded: { id: string; reason: string }[];
  total_tokens: number;
  warnings: string[];
  /** The clauses of the loaded atoms' contracts, all of them met. */
  contract: { must_include: string[]; must_avoid: string[] };
  /** The facts that applied, where a plugin may have added to the caller's. */
  intent?: Record<string, string>;
}

/** Puts a selection in reading order, without the sections whose text is already there. */
export function toResolution(selection: Selection): Resolution {
  const inside = containers(selection.loads.values());
  const loads = readingOrder(selection, inside);
  const holdsDirect = new Set([...inside].flatMap(([part, whole]) => (part.distance === 0 ? [whole] : [])));
  const atoms = loads
    .filter((load) => !inside.has(load))
    .map((load) => {
      const { atom, level, reason, distance } = load;
      const direct = distance === 0 || holdsDirect.has(load);
      return { id: atom.id, level, tokens: atom.tokens[level], path: atom.projection[level], reason, direct };
    });

  const excluded = new Map([...unmetConditions(selection, loads), ...selection.excluded]);
  for (const { id } of atoms) excluded.delete(id);
  for (const [part, whole] of inside) excluded.set(part.atom.id, `its text is already in ${whole.atom.id}`);

  const included = loads.flatMap(({ atom }) =>
    selection.needs(atom).flatMap(({ via, target }) => (via === "requires" || via === "part-of" ? [] : target)),
  );
  return {
    atoms,
    passages: [],
    more: [],
    confidence: "high",
    excluded: [...excluded].map(([id, reason]) => ({ id, reason })),
    total_tokens: sum(atoms, ({ tokens }) => tokens),
    warnings: [...new Set([...selection.warnings, ...loads.flatMap((load) => cautions(selection, load))])],
    contract: {
      must_include: [...new Set(included)],
      must_avoid: [...new Set(loads.flatMap(({ atom }) => atom.contract?.["must-avoid"] ?? []))],
    },
  };
}

function readingOrder(selection: Selection, inside: Map<Load, Load>): Load[] {
  const needs = new Map<string, string[]>();
  const requires = new Map<string, string[]>();
  for (const [id, { atom }] of selection.loads) {
    for (const { target, via } of selection.needs(atom)) {
      append(needs, id, target);
      if (via === "requires") append(requires, id, target);
    }
  }
  // A section and the atom that holds its text are read as one.
  for (const [part, whole] of inside) {
    append(needs, part.atom.id, whole.atom.id);
    append(needs, whole.atom.id, part.atom.id);
  }
  const order = dependenciesFirst(
    [...selection.loads.keys()],
    (id) => needs.get(id) ?? [],
    (id) => requires.get(id) ?? [],
  );
  return order.flatMap((id) => selection.loads.get(id) ?? []);
}

function unmetConditions({ graph, holds }: Selection, loads: readonly Load[]): [string, string][] {
  return loads.flatMap(({ atom }) =>
    graph
      .needs(atom)
      .filter((need) => !holds(need))
      .map(({ target, when }): [string, string] => [target, `${atom.id} needs it only when ${when}`]),
  );
}

function cautions({ graph, loads }: Selection, { atom }: Load): string[] {
  const contradictions = graph
    .clashes(atom.id)
    .filter(({ via, from, target }) => via === "contradicts" && loads.has(from) && loads.has(target))
    .map(({ from, target }) => `${[from, target].sort().join(" and ")} contradict each other.`);
  return atom.status === "deprecated" ? [`${atom.id} is deprecated.`, ...contradictions] : contradictions;
}
