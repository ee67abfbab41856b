import type { AtomTerms } from "./fields.ts";

interface InvertedIndex {
  /** Each term's key, ascending. */
  keys: Uint32Array;
  /** Where each term's postings end. */
  ends: Uint32Array;
  /** Pairs of an atom and the term's packed counts in it, by term and then by atom. */
  postings: Uint32Array;
}

/** Turns each atom's terms into each term's atoms. Every rebuild does this for all of them, so it avoids a `Map`. */
export function invert(terms: readonly AtomTerms[]): InvertedIndex {
  const table = new TermTable();
  for (const { counts } of terms) table.count(counts);
  const keys = table.keys().sort();
  let total = 0;
  const ends = keys.map((key) => {
    total += table.exchange(key, total + 1);
    return total;
  });
  const postings = new Uint32Array(2 * total);
  for (const [atom, { counts }] of terms.entries()) table.post(atom, counts, postings);
  return { keys, ends, postings };
}

/** A hash table of pairs: a key, and a number that is 0 only in an empty slot. */
class TermTable {
  #slots = new Uint32Array(1 << 16);
  #size = 0;

  /** Adds one to the number of each term. */
  count(counts: Uint32Array): void {
    while (4 * this.#size + 2 * counts.length >= this.#slots.length) this.#grow();
    const slots = this.#slots;
    for (let at = 0; at < counts.length; at += 2) {
      const slot = slotOf(slots, counts[at] as number);
      slots[slot] = counts[at] as number;
      if ((slots[slot + 1] as number)++ === 0) this.#size++;
    }
  }

  /** Takes each term's number for the place of its next posting, counted from 1. */
  post(atom: number, counts: Uint32Array, postings: Uint32Array): void {
    const slots = this.#slots;
    for (let at = 0; at < counts.length; at += 2) {
      const place = 2 * ((slots[slotOf(slots, counts[at] as number) + 1] as number)++ - 1);
      postings[place] = atom;
      postings[place + 1] = counts[at + 1] as number;
    }
  }

  keys(): Uint32Array {
    const keys = new Uint32Array(this.#size);
    for (let slot = 0, found = 0; found < keys.length; slot += 2) {
      if (this.#slots[slot + 1] !== 0) keys[found++] = this.#slots[slot] as number;
    }
    return keys;
  }

  /** Returns the number that the key had. */
  exchange(key: number, number: number): number {
    const slot = slotOf(this.#slots, key) + 1;
    const old = this.#slots[slot] as number;
    this.#slots[slot] = number;
    return old;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Uint32Array(4 * old.length);
    for (let slot = 0; slot < old.length; slot += 2) {
      if (old[slot + 1] === 0) continue;
      const moved = slotOf(this.#slots, old[slot] as number);
      this.#slots[moved] = old[slot] as number;
      this.#slots[moved + 1] = old[slot + 1] as number;
    }
  }
}

/** Where a key is, or would go. Keys are hashes already. */
function slotOf(slots: Uint32Array, key: number): number {
  const mask = slots.length - 1;
  let slot = (key << 1) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
  return slot;
}
