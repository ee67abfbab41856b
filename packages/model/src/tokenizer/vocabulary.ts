/** A power of two, and over twice the number of tokens. */
const SLOTS = 1 << 19;

export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Lays the tokens out as a hash table that needs no parsing to load: the token count, the slots (a rank plus one),
 * where each token starts, then the tokens' bytes. Numbers are 32-bit little-endian.
 */
export function packVocabulary(ranks: readonly (string | readonly number[])[]): Uint8Array {
  const tokens = ranks.map((token) => (typeof token === "string" ? Buffer.from(token) : Buffer.from(token)));
  const numbers = Buffer.alloc(4 * (1 + SLOTS + tokens.length + 1));
  numbers.writeUInt32LE(tokens.length);
  let offset = numbers.length;
  tokens.forEach((token, rank) => {
    let slot = hashBytes(token, 0, token.length) & (SLOTS - 1);
    while (numbers.readUInt32LE(4 * (1 + slot)) !== 0) slot = (slot + 1) & (SLOTS - 1);
    numbers.writeUInt32LE(rank + 1, 4 * (1 + slot));
    numbers.writeUInt32LE(offset, 4 * (1 + SLOTS + rank));
    offset += token.length;
  });
  numbers.writeUInt32LE(offset, 4 * (1 + SLOTS + tokens.length));
  return Buffer.concat([numbers, ...tokens]);
}

export class Vocabulary {
  readonly #bytes: Uint8Array;
  readonly #numbers: DataView;

  constructor(packed: Uint8Array) {
    this.#bytes = packed;
    this.#numbers = new DataView(packed.buffer, packed.byteOffset, packed.byteLength);
  }

  /** The rank of the token with these bytes, or -1. */
  rank(bytes: Uint8Array, start: number, end: number): number {
    for (let slot = hashBytes(bytes, start, end) & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
      const rank = this.#numbers.getUint32(4 * (1 + slot), true) - 1;
      if (rank < 0) return -1;
      let at = this.#numbers.getUint32(4 * (1 + SLOTS + rank), true);
      if (this.#numbers.getUint32(4 * (2 + SLOTS + rank), true) - at !== end - start) continue;
      let index = start;
      while (index < end && bytes[index] === this.#bytes[at++]) index++;
      if (index === end) return rank;
    }
  }
}
