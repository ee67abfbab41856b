import { END_OF_TEXT } from "./tokenizer/classes.ts";
import { packedVocabulary } from "./tokenizer/packed-vocabulary.ts";
import { PieceCounts, SHORT_PIECE } from "./tokenizer/piece-counts.ts";
import { Vocabulary } from "./tokenizer/vocabulary.ts";

/** How many line ends are taken to follow a text: one ends a line, and two a paragraph. */
export type LineEnds = 1 | 2;

interface Counts {
  text: string;
  asLine: number;
  asParagraph: number;
}

const LINE_FEED = 0x0a;

let loaded: PieceCounts | undefined;
const scratch = allocate(1 << 18);

function pieceCounts(): PieceCounts {
  loaded ??= new PieceCounts(new Vocabulary(packedVocabulary()));
  return loaded;
}

function allocate(size: number): { bytes: Buffer; words: DataView; size: number } {
  const memory = new ArrayBuffer(size + 2 + SHORT_PIECE);
  return { bytes: Buffer.from(memory), words: new DataView(memory), size };
}

function roomFor(text: string): typeof scratch {
  return 3 * text.length <= scratch.size ? scratch : allocate(Buffer.byteLength(text));
}

/**
 * The exact `o200k_base` count; `<|endoftext|>` and its like are ordinary text. The vocabulary and the character
 * classes are gpt-tokenizer's, and a property test holds the counts to that library's. Its own counting, with the time
 * that it takes to load in each thread, was a third of a build.
 */
export function countTokens(text: string): number {
  const { bytes, words } = roomFor(text);
  const length = bytes.write(text);
  bytes[length] = END_OF_TEXT;
  return pieceCounts().countText(bytes, words, 0, length);
}

/**
 * No token spans a line end that is followed by a line with visible text, unless that line starts with `/`. Counts on
 * either side of such a line end therefore add up to the count of the whole.
 */
export function startsAfresh(text: string): boolean {
  return /^(?:[^\s\u0085/]|[ \t]+[^\s\u0085])/.test(text);
}

/** Exact counts that tokenise each text only once, however many projections repeat it. */
export class TokenCounter {
  /** Hashing a text takes a sixth as long as counting it, and its length and three characters tell it from most. */
  readonly #known = new Map<number, Counts>();

  count(text: string, lineEnds: LineEnds): number {
    const { length } = text;
    const key =
      (length << 18) ^
      (text.charCodeAt(length >> 2) << 12) ^
      (text.charCodeAt(length >> 1) << 6) ^
      text.charCodeAt(length - 2);
    let counts = this.#known.get(key);
    if (counts?.text !== text) {
      counts = countWithEitherEnd(text);
      this.#known.set(key, counts);
    }
    return lineEnds === 1 ? counts.asLine : counts.asParagraph;
  }

  /** Of paragraphs with a blank line between them and a line end after. The caller may know the last one's count. */
  countParagraphs(paragraphs: readonly string[], lastTokens?: number): number {
    const last = paragraphs.length - 1;
    if (!paragraphs.every((text, index) => index === 0 || startsAfresh(text)))
      return this.count(paragraphs.join("\n\n"), 1);
    let total = lastTokens ?? this.count(paragraphs[last] ?? "", 1);
    for (let index = 0; index < last; index++) total += this.count(paragraphs[index] as string, 2);
    return total;
  }
}

/** The line ends all fall in the text's last piece, so only that is counted twice. */
function countWithEitherEnd(text: string): Counts {
  const pieces = pieceCounts();
  const { bytes, words } = roomFor(text);
  const length = bytes.write(text);
  bytes[length] = bytes[length + 1] = LINE_FEED;
  bytes[length + 2] = END_OF_TEXT;
  const withTwo = pieces.countText(bytes, words, 0, length + 2);
  const { lastStart, lastCount } = pieces;
  bytes[length + 1] = END_OF_TEXT;
  return {
    text,
    asLine: withTwo - lastCount + pieces.countText(bytes, words, lastStart, length + 1),
    asParagraph: withTwo,
  };
}
