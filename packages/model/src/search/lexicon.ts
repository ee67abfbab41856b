import { STOP_WORDS } from "./stop-words.ts";
import { keyOf, MAX_WORD_LENGTH, termsOf } from "./terms.ts";
import { stem } from "./words.ts";

const SLOTS = 1 << 16;
/** A slot holds two hashes of a word, how many terms it has, and up to five of them. */
const SLOT_SIZE = 8;
const FIRST_TERM = 3;

// What a byte can be, as bits.
const JOINER = 1;
const DIGIT = 2;
const SMALL = 4;
const CAPITAL = 8;
/** Part of a word, but one that only `termsOf` can cut exactly. */
const RARE = 16;
const LETTER = DIGIT | SMALL | CAPITAL | RARE;
const ROLES = new Uint8Array(256).fill(RARE, 0x80);
for (const [role, characters] of [
  [JOINER, "-_."],
  [DIGIT, "0123456789"],
  [SMALL, "abcdefghijklmnopqrstuvwxyz"],
  [CAPITAL, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
  [RARE, "+#"],
] as const) {
  for (const character of characters) ROLES[character.charCodeAt(0)] = role;
}
const SPACE = 0x20;
/** Makes a capital small, and leaves digits as they are. */
const LOWER_CASE_BIT = 0x20;

/**
 * Finds the keys that `termsOf` gives a text, but from its bytes, and without making a string of each word. It
 * remembers recent words, so that each is stemmed about once per thread.
 */
export class Lexicon {
  /** The keys found since `clear`, in order. */
  keys = new Int32Array(1 << 16);
  length = 0;
  readonly #recent = new Int32Array(SLOTS * SLOT_SIZE);
  readonly #scratch = Buffer.alloc(1 << 16);
  readonly #parts = Buffer.alloc(2 * MAX_WORD_LENGTH + 2);

  clear(): void {
    this.length = 0;
  }

  /** Adds to `keys`. */
  scan(text: string): void {
    const bytes =
      3 * text.length + 2 <= this.#scratch.length ? this.#scratch : Buffer.alloc(Buffer.byteLength(text) + 2);
    this.#scanBytes(bytes, bytes.write(text));
  }

  #scanBytes(bytes: Buffer, length: number): void {
    bytes[length] = bytes[length + 1] = 0;
    const recent = this.#recent;
    const roles = ROLES;
    for (let index = 0; index < length; index++) {
      let role = roles[bytes[index] as number] as number;
      if (!(role & LETTER)) continue;
      const start = index;
      let hash = 0x811c9dc5 | 0;
      let check = 0;
      let seen = 0;
      do {
        const byte = bytes[index++] as number;
        hash = Math.imul(hash ^ byte, 0x01000193);
        check = Math.imul(check + byte, 0x5bd1e995) ^ (check >>> 15);
        seen |= role;
        role = roles[bytes[index] as number] as number;
      } while (role & LETTER || (role === JOINER && (roles[bytes[index + 1] as number] as number) & LETTER));

      let slot = ((hash ^ (hash >>> 16)) & (SLOTS - 1)) * SLOT_SIZE;
      // A word whose slot is taken uses the one beside it.
      if (recent[slot] !== hash && recent[slot] !== 0) slot ^= SLOT_SIZE;
      const first = this.length;
      if (first + SLOT_SIZE > this.keys.length) this.#grow();
      if (recent[slot] === hash && recent[slot + 1] === check) {
        const { keys } = this;
        const count = recent[slot + 2] as number;
        for (let at = 0; at < count; at++) keys[first + at] = recent[slot + FIRST_TERM + at] as number;
        this.length = first + count;
        continue;
      }
      this.#addNewWord(bytes, start, index, seen);
      const count = this.length - first;
      if (count > SLOT_SIZE - FIRST_TERM) continue;
      recent[slot] = hash;
      recent[slot + 1] = check;
      recent[slot + 2] = count;
      for (let at = 0; at < count; at++) recent[slot + FIRST_TERM + at] = this.keys[first + at] as number;
    }
  }

  #addNewWord(bytes: Buffer, start: number, end: number, roles: number): void {
    if (roles & RARE) {
      for (const { key } of termsOf(bytes.toString("utf8", start, end))) this.#add(key);
      return;
    }
    if (end - start > MAX_WORD_LENGTH) return;
    if (roles & (CAPITAL | JOINER)) {
      if (this.#addParts(bytes, start, end) > 1) this.#add(keyOf(stem(joined(bytes, start, end))));
      return;
    }
    const word = joined(bytes, start, end);
    if (!STOP_WORDS.has(word)) this.#add(keyOf(stem(word)));
  }

  /** Identifiers are many but their parts few, so those are looked up as words. Returns how many there are. */
  #addParts(bytes: Buffer, start: number, end: number): number {
    const parts = this.#parts;
    let length = 0;
    let count = 1;
    for (let index = start, before = 0; index < end; index++) {
      const byte = bytes[index] as number;
      const role = ROLES[byte] as number;
      const startsPart =
        role === CAPITAL &&
        (before === SMALL ||
          (before === CAPITAL &&
            ROLES[bytes[index + 1] as number] === SMALL &&
            ROLES[bytes[index + 2] as number] === SMALL));
      if (startsPart || role === JOINER) {
        parts[length++] = SPACE;
        count++;
      }
      if (role !== JOINER) parts[length++] = byte | LOWER_CASE_BIT;
      before = role;
    }
    this.#scanBytes(parts, length);
    return count;
  }

  #add(key: number): void {
    if (this.length === this.keys.length) this.#grow();
    this.keys[this.length++] = key;
  }

  #grow(): void {
    const { keys } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.keys.set(keys);
  }
}

/** An ASCII word in lower case, without its joiners. */
function joined(bytes: Buffer, start: number, end: number): string {
  const codes: number[] = [];
  for (let index = start; index < end; index++) {
    const byte = bytes[index] as number;
    if (ROLES[byte] !== JOINER) codes.push(byte | LOWER_CASE_BIT);
  }
  return String.fromCharCode(...codes);
}
