import { countTokens } from "@skillpress/model/tokens";

/** The share of the room that is as good as all of it. */
const FULL = 0.99;

const decoder = new TextDecoder();

/** Whole lines of an index file. No token spans two pieces, so their counts add up to the file's. */
export class CountedText {
  #tokens: number | undefined;

  /** It is in bytes where it comes from a cache. */
  constructor(
    readonly content: string | Uint8Array,
    tokens?: number,
  ) {
    this.#tokens = tokens;
  }

  get text(): string {
    return asText(this.content);
  }

  get isCounted(): boolean {
    return this.#tokens !== undefined;
  }

  /** Counted when first asked for, which for most pieces is never. */
  get tokens(): number {
    this.#tokens ??= countTokens(this.text);
    return this.#tokens;
  }
}

export function asText(content: string | Uint8Array): string {
  return typeof content === "string" ? content : decoder.decode(content);
}

export function joinTexts(pieces: readonly CountedText[]): string {
  return pieces.map(({ text }) => text).join("");
}

export function costOf(pieces: readonly CountedText[]): number {
  return pieces.reduce((total, { tokens }) => total + tokens, 0);
}

/** Tokenises as little as it can: a token is at least a byte, and the count stops once it is over. */
export function fits(pieces: readonly CountedText[], room: number): boolean {
  let bound = pieces.reduce((total, { content }) => total + Buffer.byteLength(content), 0);
  for (let index = 0, counted = 0; index < pieces.length && bound > room && counted <= room; index++) {
    const { tokens, content } = pieces[index] as CountedText;
    counted += tokens;
    bound -= Buffer.byteLength(content) - tokens;
  }
  return bound <= room;
}

/**
 * What `write` gives for the largest amount, from `least` to `most`, whose pieces fit the room, or for one that all but
 * fills it. Cost grows about evenly with the amount, so two or three guesses find it.
 */
export function largestThatFits(
  least: number,
  most: number,
  room: number,
  write: (amount: number) => CountedText[],
): CountedText[] | undefined {
  const largest = write(most);
  if (fits(largest, room)) return largest;
  let best = write(least);
  let low = { amount: least, cost: costOf(best) };
  if (low.cost > room) return undefined;
  let high = { amount: most, cost: costOf(largest) };
  while (high.amount - low.amount > 1 && low.cost < FULL * room) {
    const step = Math.floor(((high.amount - low.amount) * (room - low.cost)) / (high.cost - low.cost));
    const amount = low.amount + Math.max(step, 1);
    const pieces = write(amount);
    const cost = costOf(pieces);
    if (cost > room) high = { amount, cost };
    else [low, best] = [{ amount, cost }, pieces];
  }
  return best;
}
