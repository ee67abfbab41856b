import type { Atom } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import type { Need } from "@skillpress/model/needs";
import { oneLine, truncate } from "@skillpress/model/text";
import { isVerb, verbSpec } from "@skillpress/model/verbs";
import type { Graph } from "@skillpress/runtime/resolve/graph";
import type { ArcType } from "./arc-types.ts";

/** An edge, one target of a contract, or the tie of a part to its skill. */
export interface Arc {
  source: string;
  type: ArcType;
  target: string;
  /** Whether loading the source loads the target, given `when`. */
  loads: boolean;
  label?: string;
  when?: string;
  inferred?: true;
}

const TYPE_OF_NEED: Record<Need["via"], ArcType> = {
  requires: "requires",
  "must-include": "must-include",
  condition: "conditionally-required",
  member: "includes",
  "part-of": "part-of",
};
const MAX_NOTE = 120;

/** What loads comes first. */
export function arcsOf(graph: Graph, atom: Atom): Arc[] {
  const source = atom.id;
  const needs = graph.needs(atom).map(({ via, target, when }): Arc => {
    return { source, type: TYPE_OF_NEED[via], target, loads: true, ...(when && { when }) };
  });
  const avoided = (atom.contract?.["must-avoid"] ?? []).map((target): Arc => {
    return { source, type: "must-avoid", target, loads: false };
  });
  const edges = atom.edges.map((edge): Arc => ({ source, ...edge, loads: false }));
  return uniqueBy([...needs, ...avoided, ...edges], arcKey);
}

export function isSymmetric({ type }: Pick<Arc, "type">): boolean {
  return isVerb(type) && verbSpec(type).symmetric === true;
}

/** Equal for a symmetric edge whichever side declares it. */
export function arcKey(arc: Omit<Arc, "loads">): string {
  const ends = [arc.source, arc.target];
  return JSON.stringify([arc.type, isSymmetric(arc) ? ends.sort() : ends, arc.label, arc.when, arc.inferred]);
}

export function describeArc({ type, label, when, inferred }: Omit<Arc, "loads">): string {
  if (when) return `${type} (when ${truncate(oneLine(when), MAX_NOTE)})`;
  if (label) return `${type} (${truncate(oneLine(label), MAX_NOTE)})`;
  return inferred ? `${type} (link)` : type;
}
