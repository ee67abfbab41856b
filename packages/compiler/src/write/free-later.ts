import { close, constants, openSync } from "node:fs";

/**
 * Runs an action that replaces or deletes a file. Linux frees a file's blocks in the call that drops its last use,
 * which for a large one takes longer than writing it did. Holding it open moves that to a background thread.
 */
export function freeLater(file: string, action: () => void): void {
  const descriptor = process.platform === "linux" ? openIfThere(file) : undefined;
  try {
    action();
  } finally {
    if (descriptor !== undefined) close(descriptor, () => {});
  }
}

function openIfThere(file: string): number | undefined {
  try {
    return openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}
