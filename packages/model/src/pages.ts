import { once } from "./collections.ts";
import type { ReadRange } from "./formats/packed/shard.ts";

const PAGE = 64 * 1024;

/** Keeps the pages that short ranges are in, since opening a file takes longer than reading one. */
export function inPages(read: ReadRange): ReadRange {
  const page = once((number: number) => read(number * PAGE, PAGE));
  return (start, length) => {
    if (length > PAGE) return read(start, length);
    const [number, from] = [Math.floor(start / PAGE), start % PAGE];
    const first = page(number).subarray(from, from + length);
    return from + length <= PAGE ? first : Buffer.concat([first, page(number + 1).subarray(0, from + length - PAGE)]);
  };
}
