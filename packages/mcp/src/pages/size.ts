import { countTokens } from "@skillpress/model/tokens";

/** The most that one answer may measure by `sizeOf`. Claude Code accepts 25,000 tokens, and 50,000 characters. */
export const MAX_SIZE = 24_500;

/** A host wraps each block of an answer. */
const BLOCK_SIZE = 10;

/**
 * A high estimate of a block's tokens under a host's tokenizer, which is not public. ASCII counts for twice its
 * `o200k_base` tokens, and at least half its length. Tokenizers differ far more on other scripts, so those count for
 * the most that they can be, which is a token for each byte.
 */
export function sizeOf(text: string): number {
  const ascii = text.replace(/[\u0080-\uffff]+/g, "");
  return BLOCK_SIZE + Math.max(2 * countTokens(ascii), ascii.length / 2) + Buffer.byteLength(text) - ascii.length;
}

export function fits(text: string, room = MAX_SIZE): boolean {
  return text.length <= 2 * room && sizeOf(text) <= room;
}

/** The largest count up to `most` that passes, or 0. */
export function mostThatPass(most: number, passes: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** For what cannot be paged, such as a refusal. If its JSON is too large, its long strings and lists are cut. */
export function shortenToFit<Value>(value: Value, room = MAX_SIZE): Value {
  const whole = JSON.stringify(value);
  if (fits(whole, room)) return value;
  const cutTo = (length: number): string =>
    JSON.stringify(JSON.parse(whole), (_, part: unknown) => {
      if (Array.isArray(part)) return part.slice(0, Math.ceil(length / 20));
      return typeof part === "string" && part.length > length ? `${part.slice(0, length)}…` : part;
    });
  return JSON.parse(cutTo(mostThatPass(1000, (length) => fits(cutTo(length), room))));
}
