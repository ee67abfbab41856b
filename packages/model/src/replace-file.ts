import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { realFuturePath } from "./real-path.ts";
import { renameWithRetrySync } from "./rename.ts";

/**
 * Writes a file whole or not at all, through any symlink, and keeps its mode and owner. Not `write-file-atomic`, which
 * on a full disk puts a shortened file in place and reports nothing.
 */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const real = realFuturePath(path);
  const old = statSync(real, { throwIfNoEntry: false });
  // A new file would leave the other names of a hard link with the old text. So this one is not all or nothing.
  if (old && old.nlink > 1) {
    writeFileSync(real, bytes, { flush: true });
    return;
  }
  const mode = old?.mode;
  const staged = join(dirname(real), `.skillpress-${randomUUID()}.tmp`);
  mkdirSync(dirname(real), { recursive: true });
  try {
    writeFileSync(staged, bytes, { flag: "wx", mode, flush: true });
    // Only root may give a file away, and only root would otherwise take one over unnoticed.
    if (old && process.getuid?.() === 0) chownSync(staged, old.uid, old.gid);
    if (mode !== undefined) chmodSync(staged, mode);
    renameWithRetrySync(staged, real);
  } finally {
    rmSync(staged, { force: true });
  }
}
