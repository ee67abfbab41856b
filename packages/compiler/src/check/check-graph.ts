import type { Diagnostic } from "@skillpress/model/diagnostic";
import { sortByText } from "@skillpress/model/text";
import { checkCycles } from "./check-cycles.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { ownFaults } from "./check-imported.ts";
import { describeClash } from "./describe-clash.ts";
import { findClashes } from "./find-clashes.ts";
import type { LinkedAtom } from "./linked-atom.ts";
import { excludesAnything } from "./need-graph.ts";

interface GraphReport {
  diagnostics: Diagnostic[];
  /** The ids at fault. Whatever needs one of them, under any condition, is unfit to publish too. */
  broken: Set<string>;
}

/** The installed atoms that a repo's own reach. */
interface Outside {
  atoms: readonly LinkedAtom[];
  /** Whether a scope is the repo's, or an installed pack's. */
  hasScope(scope: string): boolean;
}

/** Checks edges against the rules of their verbs, and proves every closure sound. */
export function checkGraph(atoms: readonly LinkedAtom[], outside?: Outside): GraphReport {
  // In most repos few atoms declare anything, and none excludes another.
  if (!atoms.some(declares) && !outside?.atoms.length) return { diagnostics: [], broken: new Set() };
  const all = sortByText([...atoms, ...(outside?.atoms ?? [])], ({ id }) => id);
  const byId = new Map<string, LinkedAtom>();
  for (const atom of all) byId.set(atom.id, atom);
  const declaring = [...byId.values()].filter(declares);
  const found = [
    ...checkDeclarations(declaring, byId),
    ...checkCycles(declaring),
    ...(declaring.some(excludesAnything) ? findClashes(byId).map(describeClash) : []),
  ];
  const faults = outside?.atoms.length ? ownFaults(found, byId, outside.hasScope) : found;
  return {
    diagnostics: faults.map(({ diagnostic }) => diagnostic),
    broken: new Set(faults.flatMap(({ diagnostic, ids }) => (diagnostic.severity === "error" ? ids : []))),
  };
}

function declares({ edges, contract, contractAt }: LinkedAtom): boolean {
  return edges.length > 0 || Boolean(contract ?? contractAt);
}
