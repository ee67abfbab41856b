import type { Closures } from "./closures.ts";
import type { Ban, Step, Vertex } from "./need-graph.ts";

/** The way from one atom to another. Of a very long one, `steps` has only the start. */
export interface Chain {
  steps: Step[];
  end: Vertex;
}

/** A closure that holds both an atom and one that bans it. */
export interface Clash {
  root: Vertex;
  /** What must hold for the closure to be so. */
  conditions: readonly string[];
  ban: Ban;
  toBanner: Chain;
  toBanned: Chain;
}

/** An atom that something bans. */
export interface Contested {
  vertex: Vertex;
  bit: bigint;
  bans: Ban[];
}

/** Keeps the cost of explaining a clash from growing with the corpus. */
const MAX_SEARCHED = 100;

/** Finds both sides of a clash that the closure of a knot is known to have. */
export function traceClash(
  members: readonly Vertex[],
  { vertex: banned, bit, bans }: Contested,
  closures: Closures,
  bitOf: (vertex: Vertex) => bigint,
): Omit<Clash, "conditions"> {
  const holds = (vertex: Vertex, wanted: bigint): boolean => (closures.reachOf(vertex).holds & wanted) !== 0n;
  const ownBan = members.flatMap((member) => member.bans).find(({ to }) => to === banned);
  const root = ownBan?.from ?? members.find(({ atom }) => atom?.contract) ?? (members[0] as Vertex);
  const ban = ownBan ?? (bans.find(({ from }) => holds(root, bitOf(from))) as Ban);
  const chainTo = (end: Vertex, wanted: bigint): Chain => ({
    steps: shortestPath(root, end, (step) => closures.follows(step) && holds(step.to, wanted)),
    end,
  });
  return { root, ban, toBanner: chainTo(ban.from, bitOf(ban.from)), toBanned: chainTo(banned, bit) };
}

function shortestPath(start: Vertex, end: Vertex, leadsThere: (step: Step) => boolean): Step[] {
  const arrivals = new Map<Vertex, Step | undefined>([[start, undefined]]);
  let last = start;
  for (const vertex of arrivals.keys()) {
    if (last === end || arrivals.size > MAX_SEARCHED) break;
    const direct = vertex.needs.find((step) => step.to === end && leadsThere(step));
    for (const step of direct ? [direct] : vertex.needs) {
      if (arrivals.has(step.to) || !leadsThere(step)) continue;
      arrivals.set(step.to, step);
      last = step.to;
    }
  }
  const steps: Step[] = [];
  for (let step = arrivals.get(last); step; step = arrivals.get(step.from)) steps.push(step);
  return steps.reverse();
}
