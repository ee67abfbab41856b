import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const LIB = join(ROOT, "lib");

/** Replaces a file in one step, so that a running binary never loads half of it. */
export function writeToLib(name, content) {
  const staged = join(LIB, `.${name}.${process.pid}`);
  writeFileSync(staged, content, { mode: content.slice(0, 2) === "#!" ? 0o755 : 0o644 });
  renameSync(staged, join(LIB, name));
}
