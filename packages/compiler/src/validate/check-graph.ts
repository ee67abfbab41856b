import { sortByText } from "@skillpress/model/text";
import type { LinkedAtom } from "../link/linked-atom.ts";
import { checkCycles } from "./check-cycles.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { ownFaults } from "./check-imported.ts";
import { describeClash } from "./describe-clash.ts";
import type { Fault } from "./fault.ts";
import { findClashes } from "./find-clashes.ts";
import { excludesAnything } from "./need-graph.ts";

/** The installed atoms that a repo's own reach. */
interface Outside {
  atoms: readonly LinkedAtom[];
  /** Whether a scope is the repo's, or an installed pack's. */
  hasScope(scope: string): boolean;
}

/** Checks edges against the rules of their verbs, and proves every closure sound. */
export function checkGraph(atoms: readonly LinkedAtom[], outside?: Outside): Fault[] {
  // In most repos few atoms declare anything, and none excludes another.
  if (!atoms.some(declares) && !outside?.atoms.length) return [];
  const all = sortByText([...atoms, ...(outside?.atoms ?? [])], ({ id }) => id);
  const byId = new Map<string, LinkedAtom>();
  for (const atom of all) byId.set(atom.id, atom);
  const declaring = [...byId.values()].filter(declares);
  const found = [
    ...checkDeclarations(declaring, byId),
    ...checkCycles(declaring),
    ...(declaring.some(excludesAnything) ? findClashes(byId).map(describeClash) : []),
  ];
  return outside?.atoms.length ? ownFaults(found, byId, outside.hasScope) : found;
}

/** An inferred edge can break no rule. */
function declares({ edges, contract, contractAt }: LinkedAtom): boolean {
  return edges.some(({ inferred }) => !inferred) || Boolean(contract ?? contractAt);
}
