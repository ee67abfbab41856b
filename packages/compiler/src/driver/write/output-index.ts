import { type Artifacts, hashOf } from "../../emit/artifact.ts";
import { CHANGE_TIME, type FileStat, STAT_LENGTH, statTable } from "./file-stat.ts";
import { joinPaths } from "./joined-paths.ts";

/** The files that a build left in its folder, a row each, so that the next need not read them to know them. */
export interface OutputIndex {
  paths: string[];
  /** `paths` again, once they have been joined. */
  joinedPaths?: Buffer;
  /** In hex, end to end. */
  hashes: string;
  stats: Float64Array;
}

/** Stands for the change time of a file whose stat proves nothing. */
export const TOO_RECENT = -1;

const HASH_LENGTH = 64;

/** An output index of these files, in their order, whose stats are yet to be entered. */
export function newOutputIndex(artifacts: Artifacts): OutputIndex {
  const hashes: string[] = [];
  artifacts.forEach((artifact) => void hashes.push(hashOf(artifact)));
  return { paths: [...artifacts.keys()], hashes: hashes.join(""), stats: statTable(artifacts.size) };
}

export function hashAt({ hashes }: OutputIndex, row: number): string {
  return hashes.slice(HASH_LENGTH * row, HASH_LENGTH * (row + 1));
}

export function joinedPathsOf(index: OutputIndex): Buffer {
  index.joinedPaths ??= joinPaths(index.paths);
  return index.joinedPaths;
}

/**
 * `now` is by the file system's own clock, which moves in steps of up to two seconds. A file that was changed in the
 * current step could be changed again and keep its stat.
 */
export function enterStat({ stats }: OutputIndex, row: number, stat: FileStat, now: number): void {
  stats.set(stat, row * STAT_LENGTH);
  if ((stat[CHANGE_TIME] as number) >= now) stats[row * STAT_LENGTH + CHANGE_TIME] = TOO_RECENT;
}

export function carryStatOver(from: OutputIndex, fromRow: number, to: OutputIndex, toRow: number): void {
  for (let field = 0; field < STAT_LENGTH; field++) {
    to.stats[toRow * STAT_LENGTH + field] = from.stats[fromRow * STAT_LENGTH + field] as number;
  }
}

/** For each row of `next`, the row of the same path in `last`, or -1. */
export function matchRows(last: OutputIndex, next: OutputIndex): Int32Array {
  const rows = new Int32Array(next.paths.length);
  // An edit seldom moves a file in the order, and none that comes before the first such needs the map.
  let byPath: Map<string, number> | undefined;
  let expected = 0;
  next.paths.forEach((path, row) => {
    if (last.paths[expected] !== path) byPath ??= rowsByPath(last.paths, expected);
    const found = last.paths[expected] === path ? expected : (byPath?.get(path) ?? -1);
    rows[row] = found;
    if (found >= 0) expected = found + 1;
  });
  return rows;
}

function rowsByPath(paths: readonly string[], firstRow: number): Map<string, number> {
  const rows = new Map<string, number>();
  for (let row = firstRow; row < paths.length; row++) rows.set(paths[row] as string, row);
  return rows;
}
