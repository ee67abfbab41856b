import { countTokens } from "@skillpress/model/tokens";

const decoder = new TextDecoder();

/** Whole lines of an index file. No token spans two pieces, so their counts add up to the file's. */
export class Piece {
  #tokens: number | undefined;

  static of(text: string): Piece {
    return new Piece(Buffer.from(text));
  }

  constructor(
    readonly bytes: Uint8Array,
    tokens?: number,
  ) {
    this.#tokens = tokens;
  }

  get isCounted(): boolean {
    return this.#tokens !== undefined;
  }

  /** Counted when first asked for, which for most pieces is never. */
  get tokens(): number {
    this.#tokens ??= countTokens(decoder.decode(this.bytes));
    return this.#tokens;
  }
}

export function costOf(pieces: readonly Piece[]): number {
  return pieces.reduce((total, { tokens }) => total + tokens, 0);
}
