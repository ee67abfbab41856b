import { O200K_TOKEN_SPLIT_REGEX } from "gpt-tokenizer/encodingParams/constants";
import { asciiPieceEnd, END_OF_TEXT, nextSureStart } from "./tokenizer/ascii-pieces.ts";
import { packedVocabulary } from "./tokenizer/packed-vocabulary.ts";
import { PieceCounts, SHORT_PIECE } from "./tokenizer/piece-counts.ts";
import { Vocabulary } from "./tokenizer/vocabulary.ts";

let pieces: PieceCounts | undefined;
const scratch = allocate(1 << 18);

function allocate(size: number): { bytes: Buffer; words: DataView; size: number } {
  const memory = new ArrayBuffer(size + SHORT_PIECE);
  return { bytes: Buffer.from(memory), words: new DataView(memory), size };
}

/**
 * The exact `o200k_base` count; `<|endoftext|>` and its like are ordinary text. The vocabulary and the splitting
 * pattern are gpt-tokenizer's, and a property test holds the counts to that library's. Its own counting, with the time
 * that it takes to load in each thread, was a third of a build.
 */
export function countTokens(text: string): number {
  pieces ??= new PieceCounts(new Vocabulary(packedVocabulary()));
  const { bytes, words } = 3 * text.length <= scratch.size ? scratch : allocate(Buffer.byteLength(text));
  const length = bytes.write(text);
  bytes[length] = END_OF_TEXT;
  let total = 0;
  for (let start = 0; start < length; ) {
    const end = asciiPieceEnd(bytes, start);
    if (end >= 0) {
      total += end - start === 1 ? 1 : pieces.count(bytes, words, start, end);
      start = end;
      continue;
    }
    for (const piece of bytes.toString("utf8", start, nextSureStart(bytes, start)).match(O200K_TOKEN_SPLIT_REGEX) ??
      []) {
      const size = Buffer.byteLength(piece);
      total += pieces.count(bytes, words, start, start + size);
      start += size;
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
