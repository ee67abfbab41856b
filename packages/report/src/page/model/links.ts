import type { ReportAtom } from "../../html/data.ts";

/** In the order in which they earn a place in the graph. */
export const FORCES = ["needs", "excludes", "mentions", "holds"] as const;
export type Force = (typeof FORCES)[number];

/** An edge, a clause of a contract, or containment. */
export interface Link {
  from: string;
  to: string;
  label: string;
  force: Force;
}

export function contractLinks({ id: from, contract }: ReportAtom): Link[] {
  if (!contract) return [];
  const clause = (label: string, force: Force, targets: string[]): Link[] =>
    targets.map((to) => ({ from, to, label, force }));
  return [
    ...clause("must include", "needs", contract["must-include"]),
    ...contract["conditionally-required"].flatMap(({ when, include }) => clause(`when ${when}`, "needs", include)),
    ...clause("must avoid", "excludes", contract["must-avoid"]),
  ];
}

export function linksOf(atom: ReportAtom): Link[] {
  const edges = atom.edges.map(({ type, target, label }): Link => {
    const needs = type === "requires" || (type === "includes" && atom.kind === "collection");
    const excludes = type === "conflicts" || type === "contradicts";
    const force = needs ? "needs" : excludes ? "excludes" : "mentions";
    return { from: atom.id, to: target, label: label ?? type, force };
  });
  return [...contractLinks(atom), ...edges];
}

export function strongestFirst(links: readonly Link[]): Link[] {
  return links.toSorted((a, b) => FORCES.indexOf(a.force) - FORCES.indexOf(b.force));
}
