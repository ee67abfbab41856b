import type { Diagnostic } from "@skillpress/model/diagnostic";
import { compareText } from "@skillpress/model/text";
import { checkCycles } from "./check-cycles.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { ownFaults } from "./check-imported.ts";
import { describeClash } from "./describe-clash.ts";
import { findClashes } from "./find-clashes.ts";
import type { LinkedAtom } from "./linked-atom.ts";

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
  const all = [...atoms, ...(outside?.atoms ?? [])];
  const byId = new Map(all.sort((a, b) => compareText(a.id, b.id)).map((atom) => [atom.id, atom]));
  const found = [...checkDeclarations(byId), ...checkCycles(byId), ...findClashes(byId).map(describeClash)];
  const faults = outside?.atoms.length ? ownFaults(found, byId, outside.hasScope) : found;
  return {
    diagnostics: faults.map(({ diagnostic }) => diagnostic),
    broken: new Set(faults.flatMap(({ diagnostic, ids }) => (diagnostic.severity === "error" ? ids : []))),
  };
}
