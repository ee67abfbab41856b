/** Turns each atom's terms into each term's atoms. Every rebuild does this for all of them, so it avoids a `Map`. */
export class Inversion {
  /** Each term's key, ascending. */
  readonly keys: Uint32Array;
  /** Where each term's postings end. */
  readonly ends: Uint32Array;
  /** A hash table of pairs: a key, and a number that is 0 only in an empty slot. */
  #slots: Uint32Array = new Uint32Array(1 << 16);
  #size = 0;

  /** Each atom has pairs of a term's key and its packed counts. */
  constructor(private readonly atoms: readonly Uint32Array[]) {
    for (const counts of atoms) this.#count(counts);
    this.keys = this.#keys().sort();
    this.ends = this.#startPostings();
  }

  /** Writes pairs of an atom and the term's packed counts in it, by term and then by atom. Call it once. */
  writePostings(postings: Uint32Array): void {
    this.atoms.forEach((counts, atom) => void this.#post(atom, counts, postings));
  }

  /** Adds one to the number of each of an atom's terms. */
  #count(counts: Uint32Array): void {
    while (4 * this.#size + 2 * counts.length >= this.#slots.length) this.#grow();
    const slots = this.#slots;
    for (let at = 0; at < counts.length; at += 2) {
      const slot = slotOf(slots, counts[at] as number);
      slots[slot] = counts[at] as number;
      if ((slots[slot + 1] as number)++ === 0) this.#size++;
    }
  }

  /** Takes each term's number for the place of its next posting, counted from 1. */
  #post(atom: number, counts: Uint32Array, postings: Uint32Array): void {
    const slots = this.#slots;
    for (let at = 0; at < counts.length; at += 2) {
      const place = 2 * ((slots[slotOf(slots, counts[at] as number) + 1] as number)++ - 1);
      postings[place] = atom;
      postings[place + 1] = counts[at + 1] as number;
    }
  }

  #keys(): Uint32Array {
    const keys = new Uint32Array(this.#size);
    const slots = this.#slots;
    for (let slot = 0, found = 0; found < keys.length; slot += 2) {
      if (slots[slot + 1] !== 0) keys[found++] = slots[slot] as number;
    }
    return keys;
  }

  /** Swaps each term's number of atoms for the place of its first posting. Returns where each one's postings end. */
  #startPostings(): Uint32Array {
    const { keys } = this;
    const slots = this.#slots;
    const ends = new Uint32Array(keys.length);
    for (let term = 0, total = 0; term < keys.length; term++) {
      const slot = slotOf(slots, keys[term] as number) + 1;
      const atoms = slots[slot] as number;
      slots[slot] = total + 1;
      total += atoms;
      ends[term] = total;
    }
    return ends;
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

/** An inverted index, whole. */
export interface Terms extends Pick<Inversion, "keys" | "ends"> {
  /** An atom and the term's packed counts in it, by term and then by atom. */
  pairs: Uint32Array;
}

/** The reverse of an `Inversion`. */
export function countsByAtom(atoms: number, { keys, ends, pairs }: Terms): Uint32Array[] {
  const next = new Uint32Array(atoms + 1);
  for (let at = 0; at < pairs.length; at += 2) (next[(pairs[at] as number) + 1] as number) += 2;
  for (let atom = 0; atom < atoms; atom++) (next[atom + 1] as number) += next[atom] as number;
  const all = new Uint32Array(pairs.length);
  const counts = Array.from({ length: atoms }, (_, atom) => all.subarray(next[atom], next[atom + 1]));
  for (let term = 0, at = 0; term < keys.length; term++) {
    for (const end = 2 * (ends[term] as number); at < end; at += 2) {
      const place = next[pairs[at] as number] as number;
      all[place] = keys[term] as number;
      all[place + 1] = pairs[at + 1] as number;
      next[pairs[at] as number] = place + 2;
    }
  }
  return counts;
}
