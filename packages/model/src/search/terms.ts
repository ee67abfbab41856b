import { STOP_WORDS } from "./stop-words.ts";
import { foldWord, isAscii, stem, unicodePatterns } from "./words.ts";

interface Term {
  /** The index holds only this 32-bit hash of the stem, so that building it moves no strings between threads. */
  key: number;
  /** The word that it came from. */
  word: string;
  /** A lone character of a longer word. It is indexed so that it can be asked for alone, but is too vague to ask by. */
  isFragment?: true;
}

const ASCII_RUN = /[a-z\d]+(?:[-_.][a-z\d]+)*(?:\+\+|#)?/gi;
const ONE_ASCII_RUN = new RegExp(`^${ASCII_RUN.source}$`, "i");
const JOINER = 1;
const SMALL = 2;
const CAPITAL = 3;
const ROLES = Uint8Array.from(
  { length: 128 },
  (_, code) => [/[-_.]/, /[a-z]/, /[A-Z]/].findIndex((set) => set.test(String.fromCharCode(code))) + 1,
);
/** Longer runs are hashes and encoded data. */
export const MAX_WORD_LENGTH = 64;

export function keyOf(stemmed: string): number {
  let key = 0x811c9dc5 | 0;
  for (let index = 0; index < stemmed.length; index++) key = Math.imul(key ^ stemmed.charCodeAt(index), 0x01000193);
  return key;
}

function termFor(word: string, stemmed: string): Term {
  return { key: keyOf(stemmed) >>> 0, word };
}

/** The key under which a term is indexed where a description says that it is not for it. */
export function negated(key: number): number {
  return ~key >>> 0;
}

/**
 * What a text is indexed or searched by. An identifier gives its parts and itself, so `useState`, `use_state` and
 * "state" all meet. A script without spaces gives each pair of neighbouring characters.
 */
export function termsOf(text: string): Term[] {
  if (ONE_ASCII_RUN.test(text)) return termsOfWord(text, true);
  if (isAscii(text)) return (text.match(ASCII_RUN) ?? []).flatMap((word) => termsOfWord(word, true));
  const { run, unspaced } = unicodePatterns();
  const runs = text.normalize("NFKC").match(run) ?? [];
  return runs.flatMap((found) => (unspaced.test(found) ? termsOfUnspaced([...found]) : termsOfWord(found, false)));
}

/** Each two neighbouring words as one, since what one person calls a "change log" another calls a "changelog". */
export function compoundsOf(text: string): Term[] {
  const words = text.toLowerCase().split(/\s+/);
  return words.flatMap((word, index) => {
    const first = /(?:^|[("'])([a-z]{2,20})$/.exec(word)?.[1];
    const second = /^[a-z]{2,20}\b/.exec(words[index + 1] ?? "")?.[0];
    // "The me" is no theme, but "set up" is a setup.
    return first && second && !STOP_WORDS.has(first) ? termFor(`${first} ${second}`, stem(first + second)) : [];
  });
}

/** Takes one run of letters, digits and inner joiners. */
function termsOfWord(word: string, isAsciiWord: boolean): Term[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const lowered = word.toLowerCase();
  const terms: Term[] = [];
  let joined = "";
  let parts = 0;
  for (let start = 0; start < word.length; parts++) {
    const end = partEnd(word, start);
    const part = isAsciiWord ? lowered.slice(start, end) : foldWord(word.slice(start, end));
    if (!STOP_WORDS.has(part)) terms.push(termFor(part, stem(part)));
    joined += part;
    start = roleAt(word, end) === JOINER ? end + 1 : end;
  }
  if (parts > 1) terms.push(termFor(isAsciiWord ? lowered : foldWord(word), stem(joined)));
  return terms;
}

/** A part ends at `-`, `_` or `.`, between `useState`'s words, and before the last capital of `HTTPServer`. */
function partEnd(word: string, start: number): number {
  let end = start + 1;
  for (let before = roleAt(word, start); end < word.length; end++) {
    const role = roleAt(word, end);
    if (role === JOINER || (role === CAPITAL && before === SMALL)) break;
    if (role === CAPITAL && before === CAPITAL && roleAt(word, end + 1) === SMALL && roleAt(word, end + 2) === SMALL)
      break;
    before = role;
  }
  return end;
}

function roleAt(word: string, index: number): number {
  const code = index < word.length ? word.charCodeAt(index) : 0;
  return code < ROLES.length ? (ROLES[code] as number) : 0;
}

function termsOfUnspaced(characters: string[]): Term[] {
  const terms: Term[] = [];
  characters.forEach((character, index) => {
    const pair = character + (characters[index + 1] ?? "");
    if (pair !== character && !STOP_WORDS.has(pair)) terms.push(termFor(pair, pair));
    if (STOP_WORDS.has(character)) return;
    terms.push(
      characters.length > 1 ? { ...termFor(character, character), isFragment: true } : termFor(character, character),
    );
  });
  return terms;
}
