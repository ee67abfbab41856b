import { sum } from "@skillpress/model/collections";

/** They are encoded and decoded in runs, since one path beyond ASCII slows the whole string that it is in. */
const RUN = { paths: 256, bytes: 16_384 };

/** Each path and a NUL, in shared memory. So they are stored, and cross to a thread, much faster than as strings. */
export function joinPaths(paths: readonly string[]): Buffer {
  const joined = Buffer.from(new SharedArrayBuffer(sum(paths, (path) => Buffer.byteLength(path) + 1)));
  for (let row = 0, end = 0; row < paths.length; row += RUN.paths) {
    end += joined.write(`${paths.slice(row, row + RUN.paths).join("\0")}\0`, end);
  }
  return joined;
}

export function splitPaths({ buffer, byteOffset, length }: Uint8Array): string[] {
  const joined = Buffer.from(buffer, byteOffset, length);
  const paths: string[] = [];
  for (let start = 0, end = 0; start < length; start = end + 1) {
    end = joined.indexOf(0, Math.min(start + RUN.bytes, length - 1));
    for (const path of joined.toString("utf8", start, end).split("\0")) paths.push(path);
  }
  return paths;
}
