import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { realFuturePath } from "./real-path.ts";

/**
 * Writes a file whole or not at all, through any symlink, and keeps its mode. Not `write-file-atomic`, which on a
 * full disk puts a shortened file in place and reports nothing.
 */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const real = realFuturePath(path);
  const mode = statSync(real, { throwIfNoEntry: false })?.mode;
  const staged = join(dirname(real), `.skillpress-${randomUUID()}.tmp`);
  mkdirSync(dirname(real), { recursive: true });
  try {
    writeFileSync(staged, bytes, { flag: "wx", mode, flush: true });
    if (mode !== undefined) chmodSync(staged, mode);
    renameSync(staged, real);
  } finally {
    rmSync(staged, { force: true });
  }
}
