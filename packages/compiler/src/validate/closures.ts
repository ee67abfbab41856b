import { components } from "./components.ts";
import type { Step, Vertex } from "./need-graph.ts";

/** What a closure holds and what its members ban, as bit sets with one bit for each atom at either end of a ban. */
export interface Reach {
  holds: bigint;
  bans: bigint;
}

export const NOTHING: Reach = { holds: 0n, bans: 0n };

export function join(a: Reach, b: Reach): Reach {
  if (b === NOTHING || a === b) return a;
  return a === NOTHING ? b : { holds: a.holds | b.holds, bans: a.bans | b.bans };
}

export function clashesIn({ holds, bans }: Reach): bigint {
  return holds & bans;
}

/** Atoms that need each other, and so share one closure. */
export interface Knot {
  members: Vertex[];
  clashes: bigint;
  /** The clashes that no smaller closure within this one has. */
  fresh: bigint;
}

export interface Closures {
  follows(step: Step): boolean;
  reachOf(vertex: Vertex): Reach;
  /** The knots of the region that hold something they ban, innermost first. */
  unsound: Knot[];
}

/**
 * Sums up the closure of each vertex in a region, in one sweep from the leaves. `known` gives a part of the answer
 * for a vertex within the region, and all of it for a vertex outside.
 */
export function closuresOf(
  region: ReadonlySet<Vertex>,
  follows: (step: Step) => boolean,
  known: (vertex: Vertex) => Reach,
): Closures {
  const reaches = new Map<Vertex, Reach>();
  const reachOf = (vertex: Vertex): Reach => reaches.get(vertex) ?? known(vertex);
  const needed = (vertex: Vertex): Vertex[] => vertex.needs.filter(follows).map(({ to }) => to);
  const unsound: Knot[] = [];
  for (const members of components(region, (vertex) => needed(vertex).filter((to) => region.has(to)))) {
    const below = members.flatMap(needed).filter((to) => reaches.has(to) || !region.has(to));
    const reach = [...members, ...below].map(reachOf).reduce(join);
    for (const member of members) reaches.set(member, reach);
    const clashes = clashesIn(reach);
    if (!clashes) continue;
    const fresh = below.reduce((left, vertex) => left && left & ~clashesIn(reachOf(vertex)), clashes);
    unsound.push({ members, clashes, fresh });
  }
  return { follows, reachOf, unsound };
}

/** The vertices that reach any of the given ones, and those themselves. */
export function dependents(vertices: Iterable<Vertex>, follows: (step: Step) => boolean): Set<Vertex> {
  const found = new Set(vertices);
  for (const { neededBy } of found) for (const step of neededBy) if (follows(step)) found.add(step.from);
  return found;
}
