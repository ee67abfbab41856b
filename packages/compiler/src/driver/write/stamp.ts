import { lstatSync, type Stats } from "node:fs";

/**
 * What a file's metadata was: inode, size, mode, modification time and change time. The system sets the change time
 * on every write and no program can set it back, so an edit shows even if it keeps the size and restores the mtime.
 * The last field is how much earlier the two times may be.
 */
export type Stamp = ArrayLike<number>;

export const STAMP_LENGTH = 6;
export const [SIZE, MODE, CHANGE_TIME] = [1, 2, 4];
const [INODE, MODIFIED_TIME, LEEWAY] = [0, 3, 5];
const ANY_INODE = -1;

export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): Stamp {
  return [ino, size, mode, mtimeMs, ctimeMs, 0];
}

/** For the files that were created from `first` to `last`, which saves asking about each. Only their sizes differ. */
export function stampsBetween(first: Stats, last: Stats): (size: number) => Stamp {
  const leeway = Math.max(last.mtimeMs - first.mtimeMs, last.ctimeMs - first.ctimeMs);
  return (size) => [ANY_INODE, size, last.mode, last.mtimeMs, last.ctimeMs, leeway];
}

/** Stamps are kept end to end in one array, which is quick to store and can be shared between threads. */
export function stampTable(rows: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(rows * STAMP_LENGTH * Float64Array.BYTES_PER_ELEMENT));
}

export function stampAt(table: Float64Array, row: number): Stamp {
  return table.subarray(row * STAMP_LENGTH, (row + 1) * STAMP_LENGTH);
}

export function bearsStamp(file: string, table: Float64Array, row: number): boolean {
  const at = row * STAMP_LENGTH;
  try {
    const { ino, size, mode, mtimeMs, ctimeMs } = lstatSync(file);
    return (
      (ino === table[at + INODE] || table[at + INODE] === ANY_INODE) &&
      size === table[at + SIZE] &&
      mode === table[at + MODE] &&
      isJustBefore(mtimeMs, table[at + MODIFIED_TIME] as number, table[at + LEEWAY] as number) &&
      isJustBefore(ctimeMs, table[at + CHANGE_TIME] as number, table[at + LEEWAY] as number)
    );
  } catch {
    return false;
  }
}

function isJustBefore(time: number, latest: number, leeway: number): boolean {
  return time <= latest && latest - time <= leeway;
}

export function hasMode(mode: number, executable = false): boolean {
  return process.platform === "win32" || Boolean(mode & 0o100) === executable;
}
