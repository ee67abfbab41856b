import { countTokens as countWithSpecials } from "gpt-tokenizer/encoding/o200k_base";
import { asciiPieceEnd, PieceCounts } from "./ascii-pieces.ts";

/** Text such as `<|endoftext|>` is ordinary text in a corpus; by default the tokenizer throws on it. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** A space between visible ASCII and a letter always begins a piece. */
const BEFORE_WORD = /[!-~](?= [A-Za-z])/g;

const pieces = new PieceCounts(countAnyText);

function countAnyText(text: string): number {
  return countWithSpecials(text, AS_PLAIN_TEXT);
}

/** The exact `o200k_base` count. */
export function countTokens(text: string): number {
  let total = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = asciiPieceEnd(text, start);
    if (end >= 0) total += pieces.count(text, start, end);
    else {
      BEFORE_WORD.lastIndex = start;
      end = BEFORE_WORD.test(text) ? BEFORE_WORD.lastIndex : text.length;
      total += countAnyText(text.slice(start, end));
    }
  }
  return total;
}

/**
 * Exact counts that tokenise each paragraph only once, however many projections repeat it.
 *
 * No token spans a line end that is followed by a line with visible text, unless that line starts with `/`.
 * Counts on either side of such a cut therefore add up to the count of the whole.
 */
export class TokenCounter {
  readonly #known = new Map<string, number>();
  readonly #cut = /\n\n(?=[^\s\u0085/])/g;

  count(text: string): number {
    let total = 0;
    let start = 0;
    this.#cut.lastIndex = 0;
    while (start < text.length) {
      const end = this.#cut.test(text) ? this.#cut.lastIndex : text.length;
      total += this.#countPiece(text.slice(start, end));
      start = end;
    }
    return total;
  }

  #countPiece(piece: string): number {
    let tokens = this.#known.get(piece);
    if (tokens === undefined) {
      tokens = countTokens(piece);
      this.#known.set(piece, tokens);
    }
    return tokens;
  }
}
