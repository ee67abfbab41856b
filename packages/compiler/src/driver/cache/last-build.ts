import { deserialize, serialize } from "node:v8";
import type { BuildOutcome } from "../../api.ts";
import type { OutputIndex } from "../write/output-index.ts";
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

export function saveLastBuild(store: CacheStore, { outputIndex, ...rest }: LastBuild): void {
  // One long string is read back much faster than many short ones.
  const columns = outputIndex && {
    ...outputIndex,
    paths: outputIndex.paths.join("\0"),
    hashes: outputIndex.hashes.join("\0"),
  };
  store.save("last-build", [serialize({ ...rest, columns })]);
}

export function loadLastBuild(store: CacheStore): LastBuild | undefined {
  const bytes = store.load("last-build");
  if (!bytes) return undefined;
  const { columns, ...rest } = deserialize(bytes);
  const outputIndex = columns && {
    paths: columns.paths.split("\0"),
    hashes: columns.hashes.split("\0"),
    // A copy, since a view would take the whole file with it to another thread.
    stats: columns.stats.slice(),
  };
  return { ...rest, outputIndex };
}
