import type { Atom } from "@skillpress/model/atom";
import { lookUpIn } from "@skillpress/model/atom-lookup";
import { uniqueBy } from "@skillpress/model/collections";
import { Graph } from "@skillpress/runtime/resolve/graph";
import { type Arc, arcKey, arcsOf } from "../graph/arcs.ts";
import type { Bump } from "./bump.ts";
import { isPublic } from "./match.ts";

type Edge = Omit<Arc, "loads">;

export interface EdgeChange extends Edge {
  bump: Bump;
}

export type EdgeChanges = Record<"added" | "removed", EdgeChange[]>;

export function diffEdges(old: readonly Atom[], next: readonly Atom[], pairs: Map<Atom, Atom>): EdgeChanges {
  const [before, after] = [edgesOf(old), edgesOf(next)];
  const newIds = new Map([...pairs].map(([from, to]) => [from.id, to.id]));
  const carried = (edge: Edge): string => keyThrough(edge, newIds);
  const [oldKeys, newKeys] = [new Set(before.map(carried)), new Set(after.map(arcKey))];
  const added = after.filter((edge) => !oldKeys.has(arcKey(edge)));
  const removed = before.filter((edge) => !newKeys.has(carried(edge)));

  // Where headings were reworked past matching, an edge that stays with its file is still no new edge.
  const [oldFiles, newFiles] = [filesOfSections(old), filesOfSections(next)];
  const moved = new Set(removed.map((edge) => keyThrough(edge, oldFiles)));
  const isNew = (edge: Edge): boolean => !edge.inferred && !moved.has(keyThrough(edge, newFiles));
  return {
    added: added.map((edge) => ({ ...edge, bump: isNew(edge) ? "minor" : "patch" })),
    removed: removed.map((edge) => ({ ...edge, bump: "patch" })),
  };
}

function edgesOf(atoms: readonly Atom[]): Edge[] {
  const graph = new Graph(lookUpIn(atoms));
  // What is read from a sentence changes with the text, which is compared already, or with the reader.
  const stated = atoms.map((atom) => ({ ...atom, edges: atom.edges.filter(({ evidence }) => !evidence) }));
  const arcs = stated.flatMap((atom) => arcsOf(graph, atom)).filter(({ type }) => type !== "part-of");
  return uniqueBy(arcs, arcKey).map(({ loads: _, ...edge }) => edge);
}

function keyThrough(edge: Edge, ids: Map<string, string>): string {
  return arcKey({ ...edge, source: ids.get(edge.source) ?? edge.source, target: ids.get(edge.target) ?? edge.target });
}

function filesOfSections(atoms: readonly Atom[]): Map<string, string> {
  const sections = atoms.filter((atom) => atom.role === "section" && !isPublic(atom));
  return new Map(sections.map(({ id, parent }) => [id, parent ?? id]));
}
