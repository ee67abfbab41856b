import type { Memos } from "../memos.ts";

const PARTS_IN_A_RUN = 256;

interface Run {
  parts: Uint8Array[];
  bytes: Uint8Array;
}

/**
 * Joins the lines of a large file into runs, and keeps those that the next build has too. Gathering the lines from all
 * over the heap takes longer than hashing or writing them. `writer` stands for the file.
 */
export function joinInRuns(lines: readonly Uint8Array[], writer: object, memos: Memos): readonly Uint8Array[] {
  if (!memos.areKept) return lines;
  const memo = memos.of<object, Run[]>(joinInRuns);
  const runs = Array.from({ length: Math.ceil(lines.length / PARTS_IN_A_RUN) }, (_, number) => {
    const parts = lines.slice(number * PARTS_IN_A_RUN, (number + 1) * PARTS_IN_A_RUN);
    const before = memo.get(writer)?.[number];
    const isSame = before?.parts.length === parts.length && before.parts.every((part, at) => part === parts[at]);
    return isSame ? before : { parts, bytes: Buffer.concat(parts) };
  });
  return memo.set(writer, runs).map(({ bytes }) => bytes);
}
