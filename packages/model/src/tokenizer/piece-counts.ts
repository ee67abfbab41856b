import { countMerged } from "./merge.ts";
import { hashBytes, type Vocabulary } from "./vocabulary.ts";

const SLOTS = 1 << 15;
/** Each slot holds a length, a count, then the piece's bytes. */
const SLOT_BYTES = 32;

/** Remembers the counts of recent pieces. A piece replaces any other in its slot, so the size is fixed. */
export class PieceCounts {
  readonly #slots = new Uint8Array(SLOTS * SLOT_BYTES);

  constructor(readonly vocabulary: Vocabulary) {}

  count(bytes: Uint8Array, start: number, end: number): number {
    const length = end - start;
    if (length === 1) return 1;
    if (length > SLOT_BYTES - 2) return countMerged(this.vocabulary, bytes, start, end);
    const slots = this.#slots;
    const slot = (hashBytes(bytes, start, end) & (SLOTS - 1)) * SLOT_BYTES;
    let same = 0;
    if (slots[slot] === length) while (same < length && slots[slot + 2 + same] === bytes[start + same]) same++;
    if (same < length) {
      slots[slot] = length;
      slots[slot + 1] = countMerged(this.vocabulary, bytes, start, end);
      for (let index = 0; index < length; index++) slots[slot + 2 + index] = bytes[start + index] as number;
    }
    return slots[slot + 1] as number;
  }
}
