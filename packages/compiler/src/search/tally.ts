import { FIELD_MAX, FIELD_SHIFT } from "@skillpress/model/search/fields";

/** Counts one atom's terms, field by field. */
export class Tally {
  /** Pairs of a key and its packed counts, in order of first appearance. */
  #pairs = new Int32Array(1 << 12);
  #size = 0;
  /** A hash table of places in `#pairs`, counted from 1. Keys are hashes already. */
  #places = new Int32Array(1 << 12);

  #spare = new Uint32Array();

  /** Counts the keys from `start` to `end`. */
  add(keys: Int32Array, start: number, end: number, field: number): void {
    while (this.#size + 2 * (end - start) > this.#pairs.length) this.#grow();
    const pairs = this.#pairs;
    const places = this.#places;
    const mask = places.length - 1;
    const one = 1 << (FIELD_SHIFT[field] as number);
    const full = (FIELD_MAX[field] as number) << (FIELD_SHIFT[field] as number);
    let size = this.#size;
    for (let index = start; index < end; index++) {
      const key = keys[index] as number;
      let slot = key & mask;
      let place = places[slot] as number;
      for (; place !== 0 && pairs[place - 1] !== key; place = places[slot] as number) slot = (slot + 1) & mask;
      if (place === 0) {
        pairs[size++] = key;
        places[slot] = size;
        pairs[size++] = one;
      } else if (((pairs[place] as number) & full) !== full) pairs[place] = (pairs[place] as number) + one;
    }
    this.#size = size;
  }

  has(key: number): boolean {
    for (let at = 0; at < this.#size; at += 2) if (this.#pairs[at] === key) return true;
    return false;
  }

  /** Returns the pairs, and starts afresh. */
  take(): Uint32Array {
    const pairs = this.#pairs;
    const places = this.#places;
    const mask = places.length - 1;
    for (let at = 0; at < this.#size; at += 2) {
      let slot = (pairs[at] as number) & mask;
      while (places[slot] !== at + 1) slot = (slot + 1) & mask;
      places[slot] = 0;
    }
    // Many atoms share one array, since making each its own takes longer than counting.
    if (this.#spare.length < this.#size) this.#spare = new Uint32Array(Math.max(this.#size, 1 << 14));
    const taken = this.#spare.subarray(0, this.#size);
    this.#spare = this.#spare.subarray(this.#size);
    taken.set(new Uint32Array(pairs.buffer, 0, this.#size));
    this.#size = 0;
    return taken;
  }

  #grow(): void {
    const old = this.#pairs;
    this.#pairs = new Int32Array(2 * old.length);
    this.#pairs.set(old);
    this.#places = new Int32Array(2 * old.length);
    const mask = this.#places.length - 1;
    for (let at = 0; at < this.#size; at += 2) {
      let slot = (old[at] as number) & mask;
      while (this.#places[slot] !== 0) slot = (slot + 1) & mask;
      this.#places[slot] = at + 1;
    }
  }
}
