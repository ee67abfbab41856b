import {
  UNICODE_16_LETTER_RANGES,
  UNICODE_16_NUMBER_RANGES,
  UNICODE_16_O200K_LOWER_RANGES,
  UNICODE_16_O200K_UPPER_RANGES,
} from "gpt-tokenizer/encodingParams/unicode16Data";

/**
 * What the splitting pattern asks of a character, a bit each. A mark, or a letter without case, is upper and lower.
 * The bundler writes an enum's numbers in place, and would load a constant at each use.
 */
export enum Class {
  UPPER = 1,
  LOWER = 2,
  DIGIT = 4,
  WHITE = 8,
  LINE_END = 16,
  SYMBOL = 32,
  /** May stand before a word, in the same piece. */
  PREFIX = 64,
  /** Of `END_OF_TEXT` alone. */
  END = 128,
}

/** Never part of UTF-8. It follows the text, so that no scan needs a bounds check. */
export const END_OF_TEXT = 0xff;

type Sets = Record<"upper" | "lower" | "letter" | "digit" | "white", RegExp>;

function classify(character: string, { upper, lower, letter, digit, white }: Sets): number {
  if (character === "\r" || character === "\n") return Class.WHITE | Class.LINE_END;
  if (white.test(character)) return Class.WHITE | Class.PREFIX;
  if (digit.test(character)) return Class.DIGIT;
  const cases = (upper.test(character) ? Class.UPPER : 0) | (lower.test(character) ? Class.LOWER : 0);
  return cases && letter.test(character) ? cases : cases | Class.SYMBOL | Class.PREFIX;
}

const ASCII_SETS: Sets = { upper: /[A-Z]/, lower: /[a-z]/, letter: /\w/, digit: /\d/, white: /\s/ };

/** By byte. It is 0 beyond ASCII. */
export const ASCII_CLASSES = Uint8Array.from({ length: 256 }, (_, code) =>
  code < 0x80 ? classify(String.fromCharCode(code), ASCII_SETS) : code === END_OF_TEXT ? Class.END : 0,
);

const known = new Uint8Array(0x110000);
let unicodeSets: Sets | undefined;

/** Of the UTF-8 character that starts at `index`. */
export function classAt(bytes: Uint8Array, index: number): number {
  const first = bytes[index] as number;
  if (first < 0x80 || first === END_OF_TEXT) return ASCII_CLASSES[first] as number;
  const width = widthAt(bytes, index);
  let code = first & (0x7f >> width);
  for (let next = 1; next < width; next++) code = (code << 6) | ((bytes[index + next] as number) & 0x3f);
  return known[code] || learn(code);
}

export function widthAt(bytes: Uint8Array, index: number): number {
  const first = bytes[index] as number;
  return first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

/** The ranges are the tokenizer's own, since `\p{L}` grows from one version of Node to the next. */
function learn(code: number): number {
  const set = (ranges: string): RegExp => new RegExp(`[${ranges}]`, "u");
  unicodeSets ??= {
    upper: set(UNICODE_16_O200K_UPPER_RANGES),
    lower: set(UNICODE_16_O200K_LOWER_RANGES),
    letter: set(UNICODE_16_LETTER_RANGES),
    digit: set(UNICODE_16_NUMBER_RANGES),
    white: /\p{White_Space}/u,
  };
  known[code] = classify(String.fromCodePoint(code), unicodeSets);
  return known[code];
}
