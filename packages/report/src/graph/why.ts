import type { Atom } from "@skillpress/model/atom";
import { withoutRepeats } from "@skillpress/model/edges";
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

  const isInferredNeed: Follows = (arc) => arc.inferred === true && arc.type === "requires";
  // Resolving acts only on a sentence in the text that was asked for.
  const isAsked: Follows = ({ source, evidence }) =>
    from.some((atom) => atom.id === source && (!evidence || atom.source.path.endsWith(evidence.file)));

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
  const suggested = chainBy((arc) => isNeeded(arc) || (isInferredNeed(arc) && isAsked(arc) && !arc.when));
  if (suggested) {
    const offered = suggested.filter(isInferredNeed).flatMap(({ target }) => graph.atom(target) ?? []);
    const withOffered = trySelect(graph, [...from, ...offered], intent);
    return typeof withOffered === "string"
      ? answer("refused", suggested, "would load", `, but cannot: ${withOffered}`)
      : answer("optional", suggested, "loads", " when the budget allows.");
  }

  const conditionsOf = (arc: Arc): string[] => [
    ...(arc.inferred && !isAsked(arc) ? [`${arc.evidence?.file ?? arc.source} is asked for too`] : []),
    ...(arc.when && (arc.inferred || !applies(arc)) ? [arc.when] : []),
  ];
  const [mention] = withoutRepeats(from.flatMap((atom) => arcsOf(graph, atom))).filter(
    ({ target, inferred }) => inferred && to.includes(target),
  );
  // What the atom itself says of the other tells more than a chain through what third atoms say.
  const conditional =
    chainBy((arc) => arc.loads) ??
    chainBy((arc) => arc.loads || (isInferredNeed(arc) && starts.includes(arc.source))) ??
    (mention ? undefined : chainBy((arc) => arc.loads || isInferredNeed(arc)));
  if (conditional) {
    const conditions = listWords([...new Set(conditional.flatMap(conditionsOf))], "and");
    const isListed = conditional.some(({ inferred, when }) => inferred && when);
    const verb = isListed ? "needs" : "loads";
    const rest = isListed ? " `resolve` leaves that for the reader to judge." : "";
    return answer("conditional", conditional, verb, ` only under a condition: ${conditions}.${rest}`);
  }
  const isBackwards = chainTo(search(graph, to, isNeeded), starts) !== undefined;
  const rest = `${mention ? ", but names it" : ""}.${isBackwards ? " It is the other way round." : ""}`;
  return answer("none", mention && [mention], "does not load", rest);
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
