import { append } from "@skillpress/model/collections";
import { needsOf } from "@skillpress/model/needs";
import type { Graph } from "./graph.ts";
import type { Target } from "./linked-atom.ts";
import { plainContract } from "./to-atom.ts";

/** Leaves out what is broken, its parts, and whatever needs or extends it. The rest lose their edges to those. */
export function prune(graph: Graph): Graph {
  const { nodes, imported, broken } = graph;
  if (broken.size === 0) return graph;
  const all = [...nodes, ...imported];
  const byId = new Map(all.map((node) => [node.id, node]));
  const dependants = new Map<string, string[]>();
  for (const node of all) {
    const needs = needsOf({ ...node, contract: plainContract(node) }, (id) => byId.get(id));
    const parents = node.edges.filter(({ type }) => type === "extends");
    for (const { target } of [...needs, ...parents]) append(dependants, target, node.id);
    if (node.parent) append(dependants, node.parent, node.id);
  }
  // A set visits what is added to it while it is walked.
  const removed = new Set(broken);
  for (const id of removed) for (const dependant of dependants.get(id) ?? []) removed.add(dependant);

  // An installed atom is still there at run time, so a ban on it must stay.
  const installed = new Set(imported.map(({ id }) => id));
  const remains = ({ target }: Target): boolean => !removed.has(target) || installed.has(target);
  const kept = nodes.filter(({ id }) => !removed.has(id));
  for (const node of kept) {
    node.edges = node.edges.filter(remains);
    node.contract &&= { ...node.contract, "must-avoid": node.contract["must-avoid"].filter(remains) };
  }
  return { ...graph, nodes: kept };
}
