import { countMerged } from "./merge.ts";
import { pieceEnd } from "./pieces.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SLOT_BITS = 17;
/** A slot is four 32-bit words: a piece of up to this many bytes, then a byte for its count. */
export const SHORT_PIECE = 15;
/** Longer pieces are mostly indentation and table rules, which are few and recur. */
const LONG_PIECES = { count: 4096, bytes: 256 };

/** By length, four words that cover what follows a piece with 0xff, which is never part of UTF-8. */
const PADDING = Int32Array.from({ length: 4 * (SHORT_PIECE + 1) }, (_, index) => {
  const kept = (index >> 2) - 4 * (index & 3);
  return kept >= 4 ? 0 : -1 << (8 * Math.max(0, kept));
});

/** Remembers the counts of recent pieces, in a fixed amount of memory. */
export class PieceCounts {
  /** Of the last piece of the text that was counted last. */
  lastStart = 0;
  lastCount = 0;
  readonly #slots = new Int32Array(4 << SLOT_BITS);
  readonly #long = new Map<string, number>();

  constructor(readonly vocabulary: Vocabulary) {}

  /**
   * `words` views the same memory as `bytes`, which must run `SHORT_PIECE` past the text. Whole words are read, since
   * a loop over each piece's bytes takes twice the time.
   */
  countText(bytes: Buffer, words: DataView, from: number, to: number): number {
    const slots = this.#slots;
    const padding = PADDING;
    let total = 0;
    let start = from;
    let count = 0;
    for (let end = from; end < to; total += count) {
      start = end;
      end = pieceEnd(bytes, start);
      const length = end - start;
      if (length === 1 || length > SHORT_PIECE) {
        count = length === 1 ? 1 : this.#countLong(bytes, start, end);
        continue;
      }
      const a = words.getInt32(start, true) | (padding[4 * length] as number);
      const b = words.getInt32(start + 4, true) | (padding[4 * length + 1] as number);
      const c = words.getInt32(start + 8, true) | (padding[4 * length + 2] as number);
      const d = (words.getInt32(start + 12, true) | (padding[4 * length + 3] as number)) << 8;
      const hash = Math.imul(Math.imul(a, 0x85ebca6b) + Math.imul(b ^ d, 0xc2b2ae35) + c, 0x9e3779b1);
      const slot = 4 * (hash >>> (32 - SLOT_BITS));
      let last = slots[slot + 3] as number;
      if (slots[slot] !== a || slots[slot + 1] !== b || slots[slot + 2] !== c || (last & ~0xff) !== d || last === 0) {
        last = d | countMerged(this.vocabulary, bytes, start, end);
        slots[slot] = a;
        slots[slot + 1] = b;
        slots[slot + 2] = c;
        slots[slot + 3] = last;
      }
      count = last & 0xff;
    }
    this.lastStart = start;
    this.lastCount = count;
    return total;
  }

  #countLong(bytes: Buffer, start: number, end: number): number {
    if (end - start > LONG_PIECES.bytes) return countMerged(this.vocabulary, bytes, start, end);
    if (this.#long.size > LONG_PIECES.count) this.#long.clear();
    const piece = bytes.toString("latin1", start, end);
    const count = this.#long.get(piece) ?? countMerged(this.vocabulary, bytes, start, end);
    this.#long.set(piece, count);
    return count;
  }
}
