// The protocol fixes these words and the stemming, so neither is shared with search.
const STOP_WORDS = new Set(
  `a across after an and are at be been before being between by during for from in into is it its like no nor not of on
  or over per than that the then these this those through to under via vs was were what when where which while who whom
  whose with within without`.split(/\s+/),
);

/** Code, and a pointer to another section such as `(Fixtures › Scope)`. */
const IDENTIFIER_SPAN = /(`[^`]*`|\([^()›]*›[^()]*\))/;
const WORD = /[\p{L}\p{M}\p{N}_-]+/gu;

export interface Token {
  /** As written. */
  word: string;
  stem: string;
  /** Its offset in the text. */
  start: number;
  /** Identifiers may repeat from field to field. */
  isIdentifier: boolean;
}

export function tokenize(text: string): Token[] {
  let end = 0;
  return text.split(IDENTIFIER_SPAN).flatMap((part, index) => {
    const [offset, isIdentifier] = [end, index % 2 === 1];
    end += part.length;
    return [...part.matchAll(WORD)].flatMap(({ 0: word, index: at }) => {
      const lowered = word.toLowerCase();
      const stem = isIdentifier ? lowered : singular(lowered);
      return STOP_WORDS.has(lowered) ? [] : { word, stem, start: offset + at, isIdentifier };
    });
  });
}

/** Those that `tokenize` passes over, each once. */
export function stopWordsIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(WORD))].filter((word) => STOP_WORDS.has(word));
}

function singular(word: string): string {
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.length > 3 && word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}
