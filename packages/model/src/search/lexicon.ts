import { termsOf, termsOfWord } from "./terms.ts";

const SLOTS = 1 << 16;
/** A slot holds two hashes of a word, how many terms it has, and up to five of them. */
const SLOT_SIZE = 8;
const FIRST_TERM = 3;
const JOINER = 1;
const LETTER = 2;
/** Part of a word, but one that only `termsOf` can cut exactly. */
const RARE_LETTER = 6;
const ROLES = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[+#\x80-\xff]/.test(character)) return RARE_LETTER;
  return /[-_.]/.test(character) ? JOINER : /[a-z\d]/i.test(character) ? LETTER : 0;
});

/** Finds the keys of a text's terms. It remembers recent words, so that each is stemmed about once per thread. */
export class Lexicon {
  /** The keys found since `clear`, in order. */
  keys = new Int32Array(1 << 16);
  length = 0;
  readonly #recent = new Int32Array(SLOTS * SLOT_SIZE);
  readonly #scratch = Buffer.alloc(1 << 16);

  clear(): void {
    this.length = 0;
  }

  /** Adds to `keys`. */
  scan(text: string): void {
    const bytes =
      3 * text.length + 2 <= this.#scratch.length ? this.#scratch : Buffer.alloc(Buffer.byteLength(text) + 2);
    const length = bytes.write(text);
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
      if (recent[slot] === hash && recent[slot + 1] === check) {
        const end = slot + FIRST_TERM + (recent[slot + 2] as number);
        for (let at = slot + FIRST_TERM; at < end; at++) this.#add(recent[at] as number);
        continue;
      }
      // Where each character is a byte, the word can be had without decoding it.
      const word = length === text.length ? text.slice(start, index) : bytes.toString("utf8", start, index);
      this.#learn(word, (seen & RARE_LETTER) !== RARE_LETTER, slot, hash, check);
    }
  }

  #learn(word: string, isPlain: boolean, slot: number, hash: number, check: number): void {
    const terms = isPlain ? termsOfWord(word, true) : termsOf(word);
    const isKept = terms.length <= SLOT_SIZE - FIRST_TERM;
    const recent = this.#recent;
    for (let index = 0; index < terms.length; index++) {
      const key = (terms[index]?.key as number) | 0;
      this.#add(key);
      if (isKept) recent[slot + FIRST_TERM + index] = key;
    }
    if (!isKept) return;
    recent[slot] = hash;
    recent[slot + 1] = check;
    recent[slot + 2] = terms.length;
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
