import type { Edge } from "@skillpress/model/atom";
import { oncePerSentence, withoutRepeats } from "@skillpress/model/edges";
import type { ReportAtom } from "../../html/data.ts";

/** In the order in which they earn a place in the graph. */
export const FORCES = ["needs", "excludes", "uses", "mentions", "holds"] as const;
export type Force = (typeof FORCES)[number];

/** An edge, a clause of a contract, or containment. */
export interface Link extends Pick<Edge, "inferred" | "when" | "evidence"> {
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

/** Every atom's links, by where they start and by where they end. */
export function linksOf(byId: ReadonlyMap<string, ReportAtom>): { outgoing: Link[]; incoming: Link[] } {
  const atoms = [...byId.values()];
  const clauses = atoms.flatMap(contractLinks);
  const edges = withoutRepeats(atoms.flatMap(({ id, edges }) => edges.map((edge) => ({ source: id, ...edge }))));
  const toLink = ({ source, type, target, label, ...inference }: Edge & { source: string }): Link => {
    const needs = type === "requires" || (type === "includes" && byId.get(source)?.kind === "collection");
    const excludes = type === "conflicts" || type === "contradicts";
    const declared = needs ? "needs" : excludes ? "excludes" : "mentions";
    const inferred = type === "requires" && !inference.when ? "uses" : "mentions";
    return {
      from: source,
      to: target,
      label: label ?? type,
      force: inference.inferred ? inferred : declared,
      ...inference,
    };
  };
  return {
    outgoing: [...clauses, ...edges.map(toLink)],
    incoming: [...clauses, ...oncePerSentence(edges, (id) => byId.get(id)?.parent).map(toLink)],
  };
}

export function strongestFirst(links: readonly Link[]): Link[] {
  const rank = ({ force, inferred }: Link): number =>
    FORCES.indexOf(force) + (inferred || force === "holds" ? FORCES.length : 0);
  return links.toSorted((a, b) => rank(a) - rank(b));
}
