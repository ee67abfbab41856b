import { lstatSync, type Stats } from "node:fs";

/**
 * What a file's metadata was: inode, size, mode, modification time and change time. The system sets the change time
 * on every write and no program can set it back, so an edit shows even if it keeps the size and restores the mtime.
 */
export type FileStat = ArrayLike<number>;

export const STAT_LENGTH = 5;
export const [MODE, CHANGE_TIME] = [2, 4];

export function toFileStat({ ino, size, mode, mtimeMs, ctimeMs }: Stats): number[] {
  return [ino, size, mode, mtimeMs, ctimeMs];
}

/** File stats are kept end to end in one array, which is quick to store and can be shared between threads. */
export function statTable(rows: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(rows * STAT_LENGTH * Float64Array.BYTES_PER_ELEMENT));
}

export function statAt(table: Float64Array, row: number): FileStat {
  return table.subarray(row * STAT_LENGTH, (row + 1) * STAT_LENGTH);
}

export function matchesStat(file: string, table: Float64Array, row: number): boolean {
  try {
    return toFileStat(lstatSync(file)).every((field, index) => field === table[row * STAT_LENGTH + index]);
  } catch {
    return false;
  }
}

export function hasMode(mode: number, executable = false): boolean {
  return process.platform === "win32" || Boolean(mode & 0o100) === executable;
}
