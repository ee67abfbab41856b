import type { Atom } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { withoutRepeats } from "@skillpress/model/edges";
import { compareText } from "@skillpress/model/text";
import type { Graph } from "@skillpress/runtime/resolve/graph";
import { arcKey, arcsOf } from "./arcs.ts";
import { arcFilter, endsOf, toNode, type View, type ViewOptions } from "./view.ts";

export interface Overview extends View {
  /** Top-level atoms that have no edge to show. */
  unconnected: number;
}

/** The whole build, with sections and documents folded into their skill. */
export function overview(graph: Graph, atoms: readonly Atom[], options: ViewOptions): Overview {
  const direction = options.dependants ? "dependants" : "dependencies";
  const parentOf = (id: string): string => graph.atom(id)?.parent ?? id;
  // A section's file, then that file's skill.
  const ownerOf = (id: string): string => parentOf(parentOf(id));
  const folded = atoms
    .flatMap((atom) => arcsOf(graph, atom))
    .filter(arcFilter(options))
    .map((arc) => ({ ...arc, source: ownerOf(arc.source), target: ownerOf(arc.target) }))
    .filter(({ source, target }) => source !== target);
  const edges = uniqueBy(withoutRepeats(folded), arcKey);
  const ids = new Set(edges.flatMap(({ source, target }) => [source, target]));
  return {
    direction,
    roots: [...new Set(edges.map((arc) => endsOf(arc, direction)[0]))].sort(compareText),
    nodes: [...ids].sort(compareText).map((id) => toNode(graph, id, 0)),
    edges,
    unconnected: atoms.filter(({ id, parent }) => !parent && !ids.has(id)).length,
  };
}
