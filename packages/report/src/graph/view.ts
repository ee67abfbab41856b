import type { Role } from "@skillpress/model/atom";
import type { Kind } from "@skillpress/model/kinds";
import { type Graph, holdsUnder } from "@skillpress/runtime/resolve/graph";
import type { ArcType } from "./arc-types.ts";
import type { Arc } from "./arcs.ts";

export interface GraphNode {
  id: string;
  /** Steps from the nearest root. */
  depth: number;
  kind?: Kind;
  role?: Role;
  /** Of the full projection. */
  tokens?: number;
  /** Why no atom has this id. */
  missing?: string;
  /** Edges that the depth limit cut off. */
  more?: number;
}

/** The part of the graph that is to be drawn. */
export interface View {
  direction: "dependencies" | "dependants";
  roots: string[];
  nodes: GraphNode[];
  edges: Arc[];
}

export interface ViewOptions {
  dependants?: boolean | undefined;
  depth?: number | undefined;
  verbs?: readonly (ArcType | "all")[] | undefined;
  intent?: Record<string, string> | undefined;
}

export function toNode(graph: Graph, id: string, depth: number): GraphNode {
  const atom = graph.atom(id);
  if (!atom) return { id, depth, missing: graph.absence(id).cause };
  return { id, depth, kind: atom.kind, role: atom.role, tokens: atom.tokens.full };
}

/** An inferred condition is free text, which no intent can settle. */
export function holds(intent: Record<string, string>): (arc: Arc) => boolean {
  const test = holdsUnder(intent);
  return ({ target, when, inferred }) => when === undefined || inferred || test({ target, when, via: "condition" });
}

export function arcFilter({ verbs, intent }: ViewOptions): (arc: Arc) => boolean {
  const applies = intent && holds(intent);
  return (arc) => (!verbs || verbs.includes("all") || verbs.includes(arc.type)) && (!applies || applies(arc));
}

/** The end that a walk in this direction leaves from, then the one that it arrives at. */
export function endsOf({ source, target }: Arc, direction: View["direction"]): [near: string, far: string] {
  return direction === "dependants" ? [target, source] : [source, target];
}
