import type { Atom } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { listWords } from "@skillpress/model/text";
import type { Graph } from "@skillpress/runtime/resolve/graph";
import { select } from "@skillpress/runtime/resolve/select";
import type { Selection } from "@skillpress/runtime/resolve/selection";
import { type Arc, arcsOf } from "./arcs.ts";
import { holds, toNode, type View } from "./view.ts";

export interface Explanation extends View {
  status: "required" | "optional" | "conditional" | "refused" | "none";
  message: string;
}

type Follows = (arc: Arc) => boolean;

/** Why asking for `from` loads one of `to`. Whether it does is for the resolver itself to say. */
export function explain(graph: Graph, from: Atom[], to: string[], intent: Record<string, string> = {}): Explanation {
  const starts = from.map(({ id }) => id);
  const answer = (status: Explanation["status"], chain: Arc[] | undefined, verb: string, rest = "."): Explanation => {
    const [first, last] = [chain?.[0]?.source ?? starts[0] ?? "", chain?.at(-1)?.target ?? to[0]];
    const ids = [first, ...(chain ?? []).map(({ target }) => target)];
    return {
      direction: "dependencies",
      roots: [first],
      nodes: ids.map((id, depth) => toNode(graph, id, depth)),
      edges: chain ?? [],
      status,
      message: `${first} ${verb} ${last}${rest}`,
    };
  };
  const applies = holds(intent);
  const isNeeded: Follows = (arc) => arc.loads && applies(arc);
  const needed = search(graph, starts, isNeeded);
  const chainBy = (follows: Follows): Arc[] | undefined => chainTo(search(graph, starts, follows), to);
  const isOffered: Follows = (arc) => isNeeded(arc) || (arc.type === "enhances" && needed.has(arc.source));

  const outcome = trySelect(graph, from, intent);
  const required = chainTo(needed, to);
  if (typeof outcome !== "string") {
    if (required) return answer("required", required, "loads");
    const optional = chainBy((arc) => isOffered(arc) && outcome.loads.has(arc.target));
    if (optional) return answer("optional", optional, "loads", " when the budget allows.");
  }
  const blocked = required ?? chainBy(isOffered);
  if (blocked) {
    const cause =
      typeof outcome === "string" ? outcome : blocked.map(({ target }) => outcome.excluded.get(target)).find(Boolean);
    return answer("refused", blocked, "would load", `, but cannot${cause ? `: ${cause}` : "."}`);
  }
  const conditional = chainBy((arc) => arc.loads);
  if (conditional) {
    const conditions = new Set(conditional.flatMap((arc) => (applies(arc) ? [] : (arc.when ?? []))));
    return answer(
      "conditional",
      conditional,
      "loads",
      ` only under a condition: ${listWords([...conditions], "and")}.`,
    );
  }
  const isBackwards = chainTo(search(graph, to, isNeeded), starts) !== undefined;
  return answer("none", undefined, "does not load", isBackwards ? ". It is the other way round." : ".");
}

/** The selection, or why there can be none. */
function trySelect(graph: Graph, atoms: Atom[], intent: Record<string, string>): Selection | string {
  try {
    return select(graph, { atoms, hits: [], intent, budget: Number.POSITIVE_INFINITY });
  } catch (error) {
    if (error instanceof SkillpressError) return error.message;
    throw error;
  }
}

/** Each id that can be reached, nearest first, with the arc that first led to it. */
function search(graph: Graph, starts: readonly string[], follows: Follows): Map<string, Arc | undefined> {
  const reached = new Map<string, Arc | undefined>(starts.map((id) => [id, undefined]));
  for (const id of reached.keys()) {
    const atom = graph.atom(id);
    for (const arc of atom ? arcsOf(graph, atom) : []) {
      if (!reached.has(arc.target) && follows(arc)) reached.set(arc.target, arc);
    }
  }
  return reached;
}

function chainTo(reached: Map<string, Arc | undefined>, goals: readonly string[]): Arc[] | undefined {
  const wanted = new Set(goals);
  const goal = [...reached.keys()].find((id) => wanted.has(id));
  if (goal === undefined) return undefined;
  const chain: Arc[] = [];
  for (let arc = reached.get(goal); arc; arc = reached.get(arc.source)) chain.push(arc);
  return chain.reverse();
}
