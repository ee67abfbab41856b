import type { TokenCounter } from "@skillpress/model/tokens";

/** Prose runs to about five characters a token. Text beyond this rate is taken not to fit, and is never counted. */
export const MAX_CHARACTERS_PER_TOKEN = 10;

/** A number of tokens to fill with one line or block, its ending included. */
export class Budget {
  readonly tokens: number;
  readonly #counter: TokenCounter;
  readonly #ending: "\n" | "\n\n";

  /** A block priced with the blank line after it is the very piece that the counter knows from `full`. */
  constructor(tokens: number, counter: TokenCounter, ending: "\n" | "\n\n") {
    this.tokens = tokens;
    this.#counter = counter;
    this.#ending = ending;
  }

  /** Exact, or infinite for text that is plainly too long. */
  cost(text: string): number {
    return text.length > this.tokens * MAX_CHARACTERS_PER_TOKEN ? Infinity : this.#counter.count(text + this.#ending);
  }

  fits(text: string): boolean {
    return this.cost(text) <= this.tokens;
  }

  resized(tokens: number): Budget {
    return new Budget(Math.max(0, Math.floor(tokens)), this.#counter, this.#ending);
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
