import { groupBy } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { type Arc, describeArc } from "./arcs.ts";
import { endsOf, type GraphNode, type View } from "./view.ts";

interface TreeRow {
  /** The branches and the verb. */
  lead: string;
  id: string;
  note: string;
}

/** Indenting without end would make the text of a chain quadratic. */
const MAX_LEVELS = 12;

type Step = { arc: Arc; indent: string; level: number; isLast: boolean } | { leave: string };

/** Each edge is one row. With `flat`, each root lists only its own edges. */
export function treeRows(view: View, flat = false): TreeRow[] {
  const { direction } = view;
  const nodes = new Map(view.nodes.map((node) => [node.id, node]));
  const leaving = groupBy(view.edges, (arc) => endsOf(arc, direction)[0]);
  const openers = flat ? new Set<Arc>() : openingArcs(view, nodes);
  const rows: TreeRow[] = [];
  const tops = [...view.roots];
  for (const [place, top] of tops.entries()) {
    const stack: Step[] = [];
    const path = new Set<string>();
    const open = (id: string, indent: string, level: number): void => {
      path.add(id);
      stack.push({ leave: id });
      const arcs = [...(leaving.get(id) ?? [])].reverse();
      for (const [index, arc] of arcs.entries()) stack.push({ arc, indent, level, isLast: index === 0 });
    };
    rows.push({ lead: "", id: top, note: place < view.roots.length ? noteOn(nodes.get(top)) : "(continued)" });
    open(top, "", 1);
    for (let step = stack.pop(); step; step = stack.pop()) {
      if ("leave" in step) {
        path.delete(step.leave);
        continue;
      }
      const { arc, indent, level, isLast } = step;
      const [, id] = endsOf(arc, direction);
      let note = noteOn(nodes.get(id));
      if (!flat && leaving.has(id)) {
        if (!openers.has(arc)) note = path.has(id) ? "(cycle)" : "(shown elsewhere)";
        else if (level < MAX_LEVELS) open(id, indent + (isLast ? "   " : "│  "), level + 1);
        else {
          tops.push(id);
          note += " (continued below)";
        }
      }
      const verb = direction === "dependants" ? `← ${describeArc(arc)}` : describeArc(arc);
      rows.push({ lead: `${indent}${isLast ? "└─" : "├─"} ${verb} `, id, note });
    }
  }
  return rows;
}

/** For each atom, the one arc under which its own are listed: from the level above, and one that loads if any does. */
function openingArcs({ edges, direction }: View, nodes: Map<string, GraphNode>): Set<Arc> {
  const openers = new Map<string, Arc>();
  for (const arc of edges) {
    const [near, far] = endsOf(arc, direction);
    if (nodes.get(far)?.depth !== (nodes.get(near)?.depth ?? 0) + 1) continue;
    const earlier = openers.get(far);
    if (!earlier || (arc.loads && !earlier.loads)) openers.set(far, arc);
  }
  return new Set(openers.values());
}

function noteOn(node: GraphNode | undefined): string {
  if (node?.missing) return `(${node.missing})`;
  return plural(node?.tokens ?? 0, "token") + (node?.more ? ` (${plural(node.more, "more edge")})` : "");
}
