import { termsOf } from "@skillpress/model/search/terms";

const SLOTS = 1 << 16;
/** What may be part of a word. `termsOf` makes the exact cuts; this only has to cut nowhere that it would not. */
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.+#-]/.test(String.fromCharCode(code))));

/** Numbers terms densely, and remembers the terms of recent words, so that each is stemmed about once per thread. */
export class Lexicon {
  /** Each term's key, by its number. */
  readonly keys: number[] = [];
  readonly #numbers = new Map<number, number>();
  readonly #recent: ({ word: string; terms: number[] } | undefined)[] = new Array(SLOTS).fill(undefined);

  /** The numbers of a text's terms, in order. */
  scan(text: string): number[] {
    const found: number[] = [];
    let start = 0;
    let hash = 0;
    for (let index = 0; index <= text.length; index++) {
      const code = index < text.length ? text.charCodeAt(index) : 0;
      if (code >= 128 || IN_WORD[code] === 1) {
        hash = Math.imul(hash ^ code, 0x01000193);
        continue;
      }
      if (index > start) for (const term of this.#termsAt(text, start, index, hash)) found.push(term);
      start = index + 1;
      hash = 0;
    }
    return found;
  }

  #termsAt(text: string, start: number, end: number, hash: number): number[] {
    const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    const known = this.#recent[slot];
    if (known?.word.length === end - start && text.startsWith(known.word, start)) return known.terms;
    const word = text.slice(start, end);
    const terms = termsOf(word).map(({ key }) => this.#numberOf(key));
    this.#recent[slot] = { word, terms };
    return terms;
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
