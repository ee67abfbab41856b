import type { Index } from "./joined-index.ts";

/**
 * The places of the `count` best scores over 0, and of any other that has `share` of the last of those. Most atoms
 * have some word of a query, and sorting them all by a function would take most of its time.
 */
export function bestFirst(index: Index, scores: Float64Array, count: number, share = 1): number[] {
  const least = share * (scores.slice().sort()[scores.length - count] ?? 0);
  const places: number[] = [];
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place] as number;
    if (score > 0 && score >= least) places.push(place);
  }
  return places.sort(byScore(index, scores));
}

export function byScore(index: Index, scores: Float64Array): (a: number, b: number) => number {
  return (a, b) => (scores[b] as number) - (scores[a] as number) || index.compare(a, b);
}
