import { areMemosKept } from "../memo.ts";

const PARTS_IN_A_RUN = 256;

interface Run {
  parts: Uint8Array[];
  bytes: Uint8Array;
}

/**
 * Joins the lines of a large file into runs, and keeps those that the next build has too. Gathering the lines from all
 * over the heap takes longer than hashing or writing them.
 */
export class Runs {
  #last: Run[] = [];

  join(all: readonly Uint8Array[]): readonly Uint8Array[] {
    if (!areMemosKept()) return all;
    this.#last = Array.from({ length: Math.ceil(all.length / PARTS_IN_A_RUN) }, (_, number) => {
      const parts = all.slice(number * PARTS_IN_A_RUN, (number + 1) * PARTS_IN_A_RUN);
      const before = this.#last[number];
      const isSame = before?.parts.length === parts.length && before.parts.every((part, at) => part === parts[at]);
      return isSame ? before : { parts, bytes: Buffer.concat(parts) };
    });
    return this.#last.map(({ bytes }) => bytes);
  }
}
