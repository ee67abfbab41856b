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
const PART_BOUNDARY = /[-_.]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** Longer runs are hashes and encoded data. */
const MAX_WORD_LENGTH = 64;
const MAX_KNOWN_PARTS = 50_000;

const knownParts = new Map<string, Term | null>();

function termFor(word: string, stemmed: string): Term {
  let key = 0x811c9dc5;
  for (let index = 0; index < stemmed.length; index++) key = Math.imul(key ^ stemmed.charCodeAt(index), 0x01000193);
  return { key: key >>> 0, word };
}

/**
 * What a text is indexed or searched by. An identifier gives its parts and itself, so `useState`, `use_state` and
 * "state" all meet. A script without spaces gives each pair of neighbouring characters.
 */
export function termsOf(text: string): Term[] {
  if (/^[A-Z]?[a-z]+$/.test(text)) return termsOfParts(text, [text.toLowerCase()]);
  if (ONE_ASCII_RUN.test(text)) return termsOfWord(text);
  if (isAscii(text)) return (text.match(ASCII_RUN) ?? []).flatMap(termsOfWord);
  const { run, unspaced } = unicodePatterns();
  const runs = text.normalize("NFKC").match(run) ?? [];
  return runs.flatMap((found) => (unspaced.test(found) ? termsOfUnspaced([...found]) : termsOfWord(found)));
}

function termsOfWord(word: string): Term[] {
  return termsOfParts(word, word.split(PART_BOUNDARY).map(foldWord));
}

function termsOfParts(word: string, parts: string[]): Term[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const terms: Term[] = [];
  for (const part of parts) {
    const term = termOfPart(part);
    if (term) terms.push(term);
  }
  if (parts.length > 1) terms.push(termFor(foldWord(word), stem(parts.join(""))));
  return terms;
}

/** Null for a stop word. Identifiers are many but their parts few, and stemming is slow. */
function termOfPart(part: string): Term | null {
  let term = knownParts.get(part);
  if (term === undefined) {
    if (knownParts.size === MAX_KNOWN_PARTS) knownParts.clear();
    term = STOP_WORDS.has(part) ? null : termFor(part, stem(part));
    knownParts.set(part, term);
  }
  return term;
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
