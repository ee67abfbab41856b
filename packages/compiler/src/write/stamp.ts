import { lstatSync, type Stats } from "node:fs";

/**
 * What a file's metadata was: inode, size, mode, modification time and change time. The system sets the change time
 * on every write and no program can set it back, so an edit shows even if it keeps the size and restores the mtime.
 */
export type Stamp = ArrayLike<number>;

export const STAMP_LENGTH = 5;
export const MODE = 2;
export const CHANGE_TIME = 4;

export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): Stamp {
  return [ino, size, mode, mtimeMs, ctimeMs];
}

/** Stamps are kept end to end in one array, which is quick to store and can be shared between threads. */
export function stampTable(rows: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(rows * STAMP_LENGTH * Float64Array.BYTES_PER_ELEMENT));
}

export function stampAt(table: Float64Array, row: number): Stamp {
  return table.subarray(row * STAMP_LENGTH, (row + 1) * STAMP_LENGTH);
}

export function bearsStamp(file: string, table: Float64Array, row: number): boolean {
  try {
    const now = stampOf(lstatSync(file));
    for (let field = 0; field < STAMP_LENGTH; field++) {
      if (now[field] !== table[row * STAMP_LENGTH + field]) return false;
    }
    return true;
  } catch {
    return false;
  }
}

export function hasMode(mode: number, executable = false): boolean {
  return process.platform === "win32" || Boolean(mode & 0o100) === executable;
}
