import type { Atom, Edge } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { verbOf } from "@skillpress/model/edges";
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
  /** A contract's `key:value`, or on an inferred edge the author's own words. */
  when?: string;
  inferred?: true;
  evidence?: Edge["evidence"];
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

/** `most` limits the characters of a label or a condition. */
export function describeArc(arc: Omit<Arc, "loads">, most = MAX_NOTE): string {
  const { type, label, when, inferred, evidence } = arc;
  const verb = verbOf(arc);
  const notes = [
    label !== undefined && label !== verb && truncate(oneLine(label), most),
    inferred && (type === "see-also" && !evidence ? "link" : "inferred"),
    when && `when ${truncate(oneLine(when), most)}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${verb} (${notes.join(", ")})` : verb;
}
