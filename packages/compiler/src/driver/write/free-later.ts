import { close, constants, openSync } from "node:fs";

/** Far below any limit on open files. */
const MOST_HELD = 64;
let held = 0;

/**
 * Runs an action that replaces or deletes a file. Linux frees a file's blocks in the call that drops its last use,
 * which can mean waiting for the disk. Holding it open moves that to a background thread.
 */
export function freeLater(file: string, action: () => void): void {
  const descriptor = process.platform === "linux" && held < MOST_HELD ? openIfThere(file) : undefined;
  if (descriptor !== undefined) held++;
  try {
    action();
  } finally {
    if (descriptor !== undefined) close(descriptor, () => held--);
  }
}

function openIfThere(file: string): number | undefined {
  try {
    return openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}
