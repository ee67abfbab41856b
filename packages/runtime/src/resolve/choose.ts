import type { Atom, Level } from "@skillpress/model/atom";
import type { BuildSet } from "../build-set.ts";
import { BUDGETS, type Budget, QUERY_BUDGET } from "./budgets.ts";
import { graphOf } from "./graph.ts";
import { findMatches, type Matches, wantedHits } from "./matches.ts";
import { select } from "./select.ts";
import type { Selection } from "./selection.ts";

/** A request whose names have been looked up. */
interface Asked {
  query?: string | undefined;
  level?: Level | undefined;
  budget?: Budget | undefined;
  intent?: Record<string, string>;
  atoms?: readonly Atom[];
  pinned?: { atoms: readonly Atom[]; warnings: readonly string[] };
  within?: Atom | undefined;
}

/** All of resolving that reads no text and counts no tokens, which is the part that the report's page runs too. */
export function choose(build: BuildSet, asked: Asked): { selection: Selection; found: Matches | undefined } {
  const { atoms = [], pinned = { atoms: [], warnings: [] }, query, within, level, intent = {} } = asked;
  const graph = graphOf(build);
  const found = query === undefined ? undefined : findMatches(build, graph, query, within, intent);
  const selection = select(graph, {
    atoms,
    pinned: pinned.atoms,
    hits: found ? wantedHits(found, level !== undefined) : [],
    level,
    intent,
    budget: budgetOf(asked),
    budgetIsExtra: asked.budget === undefined,
  });
  for (const warning of [...build.warnings, ...pinned.warnings]) selection.warnings.push(warning);
  const best = found?.matches[0]?.atom;
  if (found && !best) selection.warnings.push("Nothing matches the query.");
  else if (found?.confidence === "low") {
    selection.warnings.push(`The query matches ${best?.id} only weakly. Check that it covers the task.`);
  }
  return { selection, found };
}

function budgetOf({ atoms = [], query, budget }: Asked): number {
  if (budget === undefined) return atoms.length > 0 || query === undefined ? Number.POSITIVE_INFINITY : QUERY_BUDGET;
  return typeof budget === "number" ? budget : BUDGETS[budget];
}
