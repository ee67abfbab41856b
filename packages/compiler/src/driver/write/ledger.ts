import { type Artifacts, hashOf } from "../../emit/artifact.ts";
import { CHANGE_TIME, STAMP_LENGTH, type Stamp, stampTable } from "./stamp.ts";

/** The files that a build left in its folder, a row each, so that the next need not read them to know them. */
export interface Ledger {
  paths: string[];
  hashes: string[];
  stamps: Float64Array;
}

/** Stands for the change time of a file whose stamp proves nothing. */
export const TOO_RECENT = -1;

/** A ledger of these files, in their order, whose stamps are yet to be entered. */
export function openLedger(artifacts: Artifacts): Ledger {
  const hashes: string[] = [];
  artifacts.forEach((artifact) => void hashes.push(hashOf(artifact)));
  return { paths: [...artifacts.keys()], hashes, stamps: stampTable(artifacts.size) };
}

/**
 * `now` is by the file system's own clock, which moves in steps of up to two seconds. A file that was changed in the
 * current step could be changed again and keep its stamp.
 */
export function enterStamp({ stamps }: Ledger, row: number, stamp: Stamp, now: number): void {
  stamps.set(stamp, row * STAMP_LENGTH);
  if ((stamp[CHANGE_TIME] as number) >= now) stamps[row * STAMP_LENGTH + CHANGE_TIME] = TOO_RECENT;
}

export function carryStampOver(from: Ledger, fromRow: number, to: Ledger, toRow: number): void {
  for (let field = 0; field < STAMP_LENGTH; field++) {
    to.stamps[toRow * STAMP_LENGTH + field] = from.stamps[fromRow * STAMP_LENGTH + field] as number;
  }
}

/** For each row of `next`, the row of the same path in `last`, or -1. */
export function matchRows(last: Ledger, next: Ledger): Int32Array {
  const rows = new Int32Array(next.paths.length);
  // An edit seldom moves a file in the order, so most builds never need the map.
  let byPath: Map<string, number> | undefined;
  let expected = 0;
  next.paths.forEach((path, row) => {
    if (last.paths[expected] !== path) byPath ??= new Map(last.paths.map((known, at) => [known, at]));
    const found = last.paths[expected] === path ? expected : (byPath?.get(path) ?? -1);
    rows[row] = found;
    if (found >= 0) expected = found + 1;
  });
  return rows;
}
