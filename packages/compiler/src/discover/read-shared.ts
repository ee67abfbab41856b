import { closeSync, openSync, readSync } from "node:fs";

const BATCH_BYTES = 1 << 20;

/** What is left of the memory that the latest files were read into. */
let free: Buffer = Buffer.alloc(0);

/** Reads a file into shared memory, from where any thread can use it without a copy. */
export function readShared(path: string): Buffer {
  const descriptor = openSync(path, "r");
  try {
    for (let length = 0; ; ) {
      if (length === free.length) {
        const larger = Buffer.from(new SharedArrayBuffer(Math.max(BATCH_BYTES, 2 * length)));
        free.copy(larger);
        free = larger;
      }
      const count = readSync(descriptor, free, length, free.length - length, null);
      length += count;
      if (count > 0) continue;
      const bytes = free.subarray(0, length);
      // Shared memory is copied byte by byte unless it is aligned.
      free = free.subarray(8 * Math.ceil(length / 8));
      return bytes;
    }
  } finally {
    closeSync(descriptor);
  }
}
