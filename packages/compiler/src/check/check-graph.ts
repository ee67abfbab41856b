import type { Diagnostic } from "@skillpress/model/diagnostic";
import { compareText } from "@skillpress/model/text";
import { checkCycles } from "./check-cycles.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { describeClash } from "./describe-clash.ts";
import { findClashes } from "./find-clashes.ts";
import type { LinkedAtom } from "./linked-atom.ts";

export interface GraphReport {
  diagnostics: Diagnostic[];
  /** The ids at fault. Whatever needs one of them, under any condition, is unfit to publish too. */
  broken: Set<string>;
}

/** Checks edges against the rules of their verbs, and proves every closure sound. */
export function checkGraph(atoms: readonly LinkedAtom[]): GraphReport {
  const byId = new Map(atoms.toSorted((a, b) => compareText(a.id, b.id)).map((atom) => [atom.id, atom]));
  const faults = [...checkDeclarations(byId), ...checkCycles(byId), ...findClashes(byId).map(describeClash)];
  return {
    diagnostics: faults.map(({ diagnostic }) => diagnostic),
    broken: new Set(faults.flatMap(({ diagnostic, ids }) => (diagnostic.severity === "error" ? ids : []))),
  };
}
