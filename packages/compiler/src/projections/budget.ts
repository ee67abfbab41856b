import type { LineEnds, TokenCounter } from "@skillpress/model/tokens";

/** Prose runs to about five characters a token. Text beyond this rate is taken not to fit, and is never counted. */
export const MAX_CHARACTERS_PER_TOKEN = 10;

/** A number of tokens to fill with one line or block, its ending included. */
export class Budget {
  readonly tokens: number;
  readonly #counter: TokenCounter;
  readonly #lineEnds: LineEnds;

  /** A block priced with the blank line after it is the very piece that the counter knows from `full`. */
  constructor(tokens: number, counter: TokenCounter, lineEnds: LineEnds) {
    this.tokens = tokens;
    this.#counter = counter;
    this.#lineEnds = lineEnds;
  }

  /** Exact, or infinite for text that is plainly too long. */
  cost(text: string): number {
    return text.length > this.tokens * MAX_CHARACTERS_PER_TOKEN ? Infinity : this.#counter.count(text, this.#lineEnds);
  }

  /** Of several lines or blocks. An empty one is left out, and so costs nothing. */
  total(texts: readonly string[]): number {
    return texts.reduce((total, text) => (text === "" ? total : total + this.cost(text)), 0);
  }

  fits(text: string): boolean {
    return this.cost(text) <= this.tokens;
  }

  resized(tokens: number): Budget {
    return new Budget(Math.max(0, Math.floor(tokens)), this.#counter, this.#lineEnds);
  }

  /** The longest of the texts `textOf(1)` to `textOf(count)` that fits. They must grow with their number. */
  longest(count: number, textOf: (size: number) => string): { size: number; text: string } | undefined {
    let best: { size: number; text: string } | undefined;
    let low = 1;
    let high = count;
    // The whole usually fits, so it is tried first.
    for (let size = count; low <= high; size = (low + high) >> 1) {
      const text = textOf(size);
      if (this.fits(text)) {
        best = { size, text };
        low = size + 1;
      } else high = size - 1;
    }
    return best;
  }
}
