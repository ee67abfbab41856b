import type { Atom } from "@skillpress/model/atom";
import { groupBy, uniqueBy } from "@skillpress/model/collections";
import { oncePerSentence, withoutRepeats } from "@skillpress/model/edges";
import type { Graph } from "@skillpress/runtime/resolve/graph";
import { type Arc, arcKey, arcsOf, isSymmetric } from "./arcs.ts";
import { arcFilter, endsOf, toNode, type View, type ViewOptions } from "./view.ts";

/** What the roots depend on, or what depends on them, breadth first. */
export function viewAround(graph: Graph, atoms: readonly Atom[], roots: string[], options: ViewOptions): View {
  const direction = options.dependants ? "dependants" : "dependencies";
  const own = withoutRepeats(atoms.flatMap((atom) => arcsOf(graph, atom)).filter(arcFilter(options)));
  const mirrored = own.filter(isSymmetric).map((arc) => ({ ...arc, source: arc.target, target: arc.source }));
  const kept = options.dependants ? oncePerSentence(own, (id) => graph.atom(id)?.parent) : own;
  const all = [...kept.filter(({ inferred }) => !inferred), ...mirrored, ...kept.filter(({ inferred }) => inferred)];
  const arcs = options.dependants && !options.verbs ? withoutIdleParts(all) : all;
  const leaving = groupBy(arcs, (arc) => endsOf(arc, direction)[0]);

  const nodes = new Map(roots.map((id) => [id, toNode(graph, id, 0)]));
  const followed = new Map(roots.map((id) => [id, 0]));
  const edges = new Map<string, Arc>();
  for (const [id, depth] of followed) {
    const shown = uniqueBy(leaving.get(id) ?? [], arcKey).filter(
      (arc) => !edges.has(arcKey(arc)) && (!arc.inferred || depth === 0 || options.verbs),
    );
    const isCut = depth >= (options.depth ?? Number.POSITIVE_INFINITY);
    nodes.set(id, { ...toNode(graph, id, depth), ...(isCut && shown.length > 0 && { more: shown.length }) });
    if (isCut) continue;
    for (const arc of shown) {
      const [, far] = endsOf(arc, direction);
      edges.set(arcKey(arc), arc);
      if (!nodes.has(far)) nodes.set(far, toNode(graph, far, depth + 1));
      if ((arc.loads || options.verbs) && !followed.has(far)) followed.set(far, depth + 1);
    }
  }
  return { direction, roots, nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** Every section depends on its skill, which is news only when something needs that section. */
function withoutIdleParts(arcs: readonly Arc[]): Arc[] {
  const wanted = new Set(arcs.filter(({ inferred }) => !inferred).map(({ target }) => target));
  return arcs.filter(({ type, source }) => type !== "part-of" || wanted.has(source));
}
