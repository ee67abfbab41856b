import type { Vocabulary } from "./vocabulary.ts";

/** A queued merge is one number, `rank * POSITIONS + start`, so that the lowest rank and then the leftmost is least. */
const POSITIONS = 2 ** 31;
/** Up to this length, looking through every pair costs less than keeping a heap. */
const SHORT_BYTES = 48;
const NO_RANK = 1 << 22;

const partStarts = new Int32Array(SHORT_BYTES + 1);
const pairRanks = new Int32Array(SHORT_BYTES);

/** How many tokens byte-pair encoding makes of one piece. */
export function countMerged(vocabulary: Vocabulary, bytes: Uint8Array, start: number, end: number): number {
  if (vocabulary.rank(bytes, start, end) >= 0) return 1;
  return (end - start <= SHORT_BYTES ? countShort : countLong)(vocabulary, bytes, start, end);
}

function countShort(vocabulary: Vocabulary, bytes: Uint8Array, start: number, end: number): number {
  const starts = partStarts;
  const ranks = pairRanks;
  let parts = end - start;
  for (let part = 0; part <= parts; part++) starts[part] = start + part;
  for (let pair = 0; pair < parts - 1; pair++) ranks[pair] = vocabulary.rankOfPair(bytes, start + pair);
  // Only the pairs on either side of a merge change their rank.
  for (let from = 0, to = -1; ; parts--) {
    let best = -1;
    let least = NO_RANK;
    for (let pair = 0; pair < parts - 1; pair++) {
      if (pair >= from && pair <= to) {
        ranks[pair] = vocabulary.rank(bytes, starts[pair] as number, starts[pair + 2] as number);
      }
      const rank = ranks[pair] as number;
      if (rank < 0 || rank >= least) continue;
      best = pair;
      least = rank;
    }
    if (best < 0) return parts;
    for (let part = best + 1; part < parts; part++) {
      starts[part] = starts[part + 1] as number;
      ranks[part - 1] = ranks[part] as number;
    }
    from = best - 1;
    to = best;
  }
}

/** The heap keeps a very long piece from taking quadratic time. */
function countLong(vocabulary: Vocabulary, bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  const next: number[] = [];
  const previous: number[] = [];
  /** The rank of each part joined to the one after it, or -1. */
  const ranks: number[] = [];
  const heap: number[] = [];
  const offer = (part: number): void => {
    const after = next[part] as number;
    const rank = after < length ? vocabulary.rank(bytes, start + part, start + (next[after] as number)) : -1;
    ranks[part] = rank;
    if (rank >= 0) push(heap, rank * POSITIONS + part);
  };
  for (let part = 0; part < length; part++) {
    next.push(part + 1);
    previous.push(part - 1);
  }
  for (let part = 0; part < length; part++) offer(part);

  let parts = length;
  while (heap.length > 0) {
    const merge = pop(heap);
    const rank = Math.floor(merge / POSITIONS);
    // As a float, it would make V8 throw away the code that it has compiled for ranks.
    const part = (merge - rank * POSITIONS) | 0;
    if (ranks[part] !== rank) continue;
    const absorbed = next[part] as number;
    const after = next[absorbed] as number;
    ranks[absorbed] = -1;
    next[part] = after;
    if (after < length) previous[after] = part;
    parts--;
    offer(part);
    if (part > 0) offer(previous[part] as number);
  }
  return parts;
}

function push(heap: number[], value: number): void {
  let index = heap.length;
  for (let parent = (index - 1) >> 1; index > 0 && (heap[parent] as number) > value; parent = (index - 1) >> 1) {
    heap[index] = heap[parent] as number;
    index = parent;
  }
  heap[index] = value;
}

function pop(heap: number[]): number {
  const least = heap[0] as number;
  const value = heap.pop() as number;
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
    if ((heap[child] as number) >= value) break;
    heap[index] = heap[child] as number;
    index = child;
  }
  if (heap.length > 0) heap[index] = value;
  return least;
}
