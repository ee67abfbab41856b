/** A power of two, and over twice the number of tokens. */
const SLOTS = 1 << 19;
/** A slot's low bits say where its token is. The rest repeat the token's hash, which settles most misses at once. */
const PLACE = (1 << 22) - 1;

function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Lays the tokens out as a hash table that needs no parsing to load: the slots, as 32-bit little-endian numbers, then
 * each token's length and bytes, in order of rank.
 */
export function packVocabulary(ranks: readonly (string | readonly number[])[]): Uint8Array {
  const packed = Buffer.alloc(PLACE);
  let place = 4 * SLOTS;
  for (const token of ranks) {
    const bytes = typeof token === "string" ? Buffer.from(token) : Buffer.from(token);
    const hash = hashBytes(bytes, 0, bytes.length);
    let slot = hash & (SLOTS - 1);
    while (packed.readInt32LE(4 * slot) !== 0) slot = (slot + 1) & (SLOTS - 1);
    packed.writeInt32LE((hash & ~PLACE) | place, 4 * slot);
    packed.writeUInt8(bytes.length, place);
    packed.set(bytes, place + 1);
    place += 1 + bytes.length;
  }
  return packed.subarray(0, place);
}

export class Vocabulary {
  readonly #bytes: Uint8Array;
  readonly #slots: DataView;
  readonly #pairs = new Int32Array(1 << 16);

  constructor(packed: Uint8Array) {
    this.#bytes = packed;
    this.#slots = new DataView(packed.buffer, packed.byteOffset, 4 * SLOTS);
  }

  /** Of two bytes. Half of all look-ups are these, and a small table keeps them in the processor's cache. */
  rankOfPair(bytes: Uint8Array, start: number): number {
    const pair = ((bytes[start] as number) << 8) | (bytes[start + 1] as number);
    this.#pairs[pair] ||= this.rank(bytes, start, start + 2);
    return this.#pairs[pair] as number;
  }

  /** A number below 2 ** 22 that sorts as the rank of the token with these bytes does, or -1 if there is none. */
  rank(bytes: Uint8Array, start: number, end: number): number {
    const hash = hashBytes(bytes, start, end);
    for (let slot = hash & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
      const entry = this.#slots.getInt32(4 * slot, true);
      if (entry === 0) return -1;
      const place = entry & PLACE;
      if ((entry ^ hash) & ~PLACE || this.#bytes[place] !== end - start) continue;
      let index = start;
      while (index < end && bytes[index] === this.#bytes[place + 1 + index - start]) index++;
      if (index === end) return place;
    }
  }
}
