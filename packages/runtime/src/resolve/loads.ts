import type { Atom, Level } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";

/** An atom on its way into a resolution. */
export interface Load {
  atom: Atom;
  level: Level;
  reason: string;
  /** Steps from what was asked for, which is at 0. */
  distance: number;
  /** The atom that brought it. */
  by?: string;
  /** Pinned, and so never lowered. */
  pinned?: true;
}

const STEPS = [
  ["full", "core"],
  ["core", "summary"],
] as const;

/** A short atom's core is its full text. */
export function isWhole({ tokens }: Atom, level: Level): boolean {
  return level === "full" || (level === "core" && tokens.core === tokens.full);
}

function byFile(loads: Iterable<Load>): Map<string, Load[]> {
  return groupBy(loads, ({ atom }) => atom.source.path);
}

/** For each section whose lines another load holds in full: that load. */
export function containers(loads: Iterable<Load>): Map<Load, Load> {
  const inside = new Map<Load, Load>();
  for (const file of byFile(loads).values()) {
    let widest: Load | undefined;
    for (const load of file.sort(outermostFirst)) {
      const within = widest !== undefined && load.atom.source.lines[1] <= widest.atom.source.lines[1];
      if (widest && within && load.atom.role === "section") inside.set(load, widest);
      else if (!within && isWhole(load.atom, load.level)) widest = load;
    }
  }
  return inside;
}

function outermostFirst({ atom: a }: Load, { atom: b }: Load): number {
  const sectionLast = Number(a.role === "section") - Number(b.role === "section");
  return a.source.lines[0] - b.source.lines[0] || b.source.lines[1] - a.source.lines[1] || sectionLast;
}

export function cost(loads: readonly Load[]): number {
  const inside = containers(loads);
  return sum(loads, (load) => (inside.has(load) ? 0 : load.atom.tokens[load.level]));
}

/**
 * Lowers the farthest loads first, one level at a time, until they fit. What was asked for goes last, and only if
 * `lowerDirect`. Where they never fit, `tokens` is the least budget that would do.
 */
export function fit(wanted: readonly Load[], budget: number, lowerDirect: boolean): { loads: Load[]; tokens: number } {
  const loads = wanted.map((load) => ({ ...load }));
  const files = byFile(loads);
  // Only a load that holds others, or lies in one, changes the cost by more than its own tokens.
  const nested = new Set([...containers(loads)].flat());
  let tokens = cost(loads);
  let least = tokens;
  const farthestFirst = [...loads].reverse().sort((a, b) => b.distance - a.distance);
  for (const [distance, ring] of groupBy(farthestFirst, (load) => load.distance)) {
    if (distance === 0 && !lowerDirect) break;
    for (const [from, to] of STEPS) {
      for (const load of ring) {
        if (tokens <= budget) return { loads, tokens };
        if (load.level !== from || load.pinned) continue;
        const affected = nested.has(load) ? (files.get(load.atom.source.path) ?? []) : [load];
        tokens -= cost(affected);
        load.level = to;
        tokens += cost(affected);
        least = Math.min(least, tokens);
      }
    }
  }
  return { loads, tokens: least };
}
