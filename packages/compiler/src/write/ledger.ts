import { type Artifacts, hashOf } from "../emit/artifact.ts";
import { CHANGE_TIME, STAMP_LENGTH, type Stamp, stampTable } from "./stamp.ts";

/** The files that a build left in its folder, a row each, so that the next need not read them to know them. */
export interface Ledger {
  paths: string[];
  hashes: string[];
  stamps: Float64Array;
}

/** Stands for the change time of a file whose stamp proves nothing. */
export const TOO_RECENT = -1;

/**
 * `now` is by the file system's own clock, which moves in steps of up to two seconds. A file that was changed in the
 * current step could be changed again and keep its stamp.
 */
export function drawUpLedger(artifacts: Artifacts, stampFor: (path: string) => Stamp, now: number): Ledger {
  const ledger: Ledger = { paths: [], hashes: [], stamps: stampTable(artifacts.size) };
  artifacts.forEach((artifact, path) => {
    const stamp = stampFor(path);
    const start = ledger.paths.length * STAMP_LENGTH;
    ledger.stamps.set(stamp, start);
    if ((stamp[CHANGE_TIME] as number) >= now) ledger.stamps[start + CHANGE_TIME] = TOO_RECENT;
    ledger.paths.push(path);
    ledger.hashes.push(hashOf(artifact));
  });
  return ledger;
}
