/** Where in an atom a term can occur, with the bits that its count gets in one 32-bit number. */
const BITS = { name: 3, description: 4, card: 4, tags: 3, heading: 3, text: 8, code: 7 } as const;

export type SearchField = keyof typeof BITS;

export const SEARCH_FIELDS = Object.keys(BITS) as SearchField[];

/** By the field's place in `SEARCH_FIELDS`. A count stops at its maximum. */
export const FIELD_MAX = Object.values(BITS).map((bits) => 2 ** bits - 1);
export const FIELD_SHIFT = Object.values(BITS).map((_, field, all) =>
  all.slice(0, field).reduce((sum, bits) => sum + bits, 0),
);

export function countIn(counts: number, field: number): number {
  return (counts >>> (FIELD_SHIFT[field] as number)) & (FIELD_MAX[field] as number);
}

/** What one atom adds to the index. */
export interface AtomTerms {
  /** Pairs of a term's key and its packed counts. */
  counts: Uint32Array;
  /** The number of terms in each field. */
  lengths: number[];
}
