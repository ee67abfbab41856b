// The protocol fixes these words and the stemming, so neither is shared with search.
const STOP_WORDS = new Set(
  `a across after an and are at be been before being between by during for from in into is it its like no nor not of on
  or over per than that the then these this those through to under via vs was were what when where which while who whom
  whose with within without`.split(/\s+/),
);

/** Code, and a pointer to another section such as `(Fixtures › Scope)`. */
const IDENTIFIER_SPAN = /(`[^`]*`|\([^()›]*›[^()]*\))/;

interface Token {
  /** Lower-cased, and otherwise as written. */
  word: string;
  stem: string;
  /** Identifiers may repeat from field to field. */
  isIdentifier: boolean;
}

export function tokenize(text: string): Token[] {
  return text
    .toLowerCase()
    .split(IDENTIFIER_SPAN)
    .flatMap((part, index) => {
      const isIdentifier = index % 2 === 1;
      return (part.match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? [])
        .filter((word) => !STOP_WORDS.has(word))
        .map((word) => ({ word, stem: isIdentifier ? word : singular(word), isIdentifier }));
    });
}

function singular(word: string): string {
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.length > 3 && word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}

/**
 * Each run of `size` prose tokens: its stems, and its words for a message. Texts that share a longer run share one of
 * these too, so the shortest banned size is the only one to look for.
 */
export function ngrams(text: string, size: number): Map<string, string> {
  const tokens = tokenize(text);
  const found = new Map<string, string>();
  for (let start = 0; start + size <= tokens.length; start++) {
    const run = tokens.slice(start, start + size);
    if (run.some(({ isIdentifier }) => isIdentifier)) continue;
    found.set(run.map(({ stem }) => stem).join(" "), run.map(({ word }) => word).join(" "));
  }
  return found;
}

/** The words of the first n-gram that both hold, as `first` has them. */
export function sharedNgram(first: Map<string, string>, second: Map<string, string>): string | undefined {
  for (const [stems, words] of first) if (second.has(stems)) return words;
  return undefined;
}
