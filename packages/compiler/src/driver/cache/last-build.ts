import { deserialize, serialize } from "node:v8";
import type { BuildOutcome } from "../../api.ts";
import { splitPaths } from "../write/joined-paths.ts";
import { joinedPathsOf, type OutputIndex } from "../write/output-index.ts";
import type { Inputs } from "./inputs.ts";
import type { CacheStore } from "./store.ts";

/** What the last build of a repo leaves for the next. */
export interface LastBuild {
  out: string;
  /** Of the last build that wrote anything. */
  outputIndex?: OutputIndex;
  /** Absent if the outcome may depend on more than this. */
  repeatable?: { options: string; inputs: Inputs; outcome: BuildOutcome; outlineId?: string };
}

/** The file holds where the output index's stats, hashes and paths end, then those three, then the rest. */
const HEAD_BYTES = 16;

export function saveLastBuild(store: CacheStore, { outputIndex: index, ...rest }: LastBuild): void {
  const columns = index
    ? [
        Buffer.from(index.stats.buffer, index.stats.byteOffset, index.stats.byteLength),
        Buffer.from(index.hashes, "latin1"),
        joinedPathsOf(index),
      ]
    : [];
  const head = Buffer.alloc(HEAD_BYTES);
  let end = HEAD_BYTES;
  for (const column of [0, 1, 2]) {
    end += columns[column]?.length ?? 0;
    head.writeUInt32LE(end, 4 * column);
  }
  store.save("last-build", [head, ...columns, serialize(rest)]);
}

/** The output index is a view of the file, so the second thread needs no copy of it. */
export function loadLastBuild(store: CacheStore): LastBuild | undefined {
  const bytes = store.load("last-build", SharedArrayBuffer);
  if (!bytes) return undefined;
  const [statsEnd = 0, hashesEnd, pathsEnd] = new Uint32Array(bytes.buffer, 0, 3);
  const rest = deserialize(bytes.subarray(pathsEnd));
  if (pathsEnd === HEAD_BYTES) return rest;
  const joinedPaths = bytes.subarray(hashesEnd, pathsEnd);
  const stats = new Float64Array(bytes.buffer, HEAD_BYTES, (statsEnd - HEAD_BYTES) / Float64Array.BYTES_PER_ELEMENT);
  const hashes = bytes.toString("latin1", statsEnd, hashesEnd);
  return { ...rest, outputIndex: { paths: splitPaths(joinedPaths), joinedPaths, hashes, stats } };
}
