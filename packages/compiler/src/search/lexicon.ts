import { termsOf } from "@skillpress/model/search/terms";

const SLOTS = 1 << 16;
/** A slot holds two hashes of a word, how many terms it has, and up to five of them. */
const SLOT_SIZE = 8;
const FIRST_TERM = 3;
const JOINER = 1;
const LETTER = 2;
/** By byte. `termsOf` makes the exact cuts; this only has to cut nowhere that it would not. */
const ROLES = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[-_.]/.test(character) ? JOINER : /[a-z\d+#\x80-\xff]/i.test(character) ? LETTER : 0;
});

/** Numbers terms densely, and remembers the terms of recent words, so that each is stemmed about once per thread. */
export class Lexicon {
  /** Each term's key, by its number. */
  readonly keys: number[] = [];
  readonly #numbers = new Map<number, number>();
  readonly #recent = new Int32Array(SLOTS * SLOT_SIZE);
  readonly #scratch = Buffer.alloc(1 << 16);

  /** The numbers of a text's terms, in order. */
  scan(text: string): number[] {
    const bytes =
      3 * text.length + 2 <= this.#scratch.length ? this.#scratch : Buffer.alloc(Buffer.byteLength(text) + 2);
    const length = bytes.write(text);
    bytes[length] = bytes[length + 1] = 0;
    const recent = this.#recent;
    const found: number[] = [];
    for (let index = 0; index < length; index++) {
      if (roleAt(bytes, index) !== LETTER) continue;
      const start = index;
      let hash = 0x811c9dc5;
      let check = 0;
      do {
        const byte = bytes[index++] as number;
        hash = Math.imul(hash ^ byte, 0x01000193);
        check = Math.imul(check + byte, 0x5bd1e995) ^ (check >>> 15);
      } while (
        roleAt(bytes, index) === LETTER ||
        (roleAt(bytes, index) === JOINER && roleAt(bytes, index + 1) === LETTER)
      );

      const slot = ((hash ^ (hash >>> 16)) & (SLOTS - 1)) * SLOT_SIZE;
      if (recent[slot] === hash && recent[slot + 1] === check) {
        const end = slot + FIRST_TERM + (recent[slot + 2] as number);
        for (let at = slot + FIRST_TERM; at < end; at++) found.push(recent[at] as number);
        continue;
      }
      this.#learn(bytes.toString("utf8", start, index), slot, hash, check, found);
    }
    return found;
  }

  #learn(word: string, slot: number, hash: number, check: number, found: number[]): void {
    const first = found.length;
    for (const { key } of termsOf(word)) found.push(this.#numberOf(key));
    const count = found.length - first;
    if (count > SLOT_SIZE - FIRST_TERM) return;
    const recent = this.#recent;
    recent[slot] = hash;
    recent[slot + 1] = check;
    recent[slot + 2] = count;
    for (let index = 0; index < count; index++) recent[slot + FIRST_TERM + index] = found[first + index] as number;
  }

  #numberOf(key: number): number {
    let number = this.#numbers.get(key | 0);
    if (number === undefined) {
      number = this.keys.push(key) - 1;
      this.#numbers.set(key | 0, number);
    }
    return number;
  }
}

function roleAt(bytes: Uint8Array, index: number): number {
  return ROLES[bytes[index] as number] as number;
}
