import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const HOUR_MS = 60 * 60 * 1000;
const KEPT = { files: 400, bytes: 1_000_000_000, unusedMs: 30 * 24 * HOUR_MS };
/**
 * The folder may be one that the user keeps other things in. The last part marks a file that is being written.
 * `receipt` is what earlier releases called `last-build`.
 */
const OWN_FILE = /^[0-9a-f]{32}\.(?:units|recent|atoms|results|outline|last-build|receipt|bytecode)(\.[0-9a-f]{12})?$/;

/**
 * Keeps the cache within its bounds, by removing what was used longest ago. The files whose names start with
 * `inUse` stay, however large: a large repo gains most from them.
 */
export function evict(folder: string, inUse: string): void {
  const files = readdirSync(folder).flatMap((name) => {
    const [isOwn, staged] = OWN_FILE.exec(name) ?? [];
    const stats = isOwn ? lstatSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() ? { name, staged, size: stats.size, age: Date.now() - stats.mtimeMs } : [];
  });
  let bytes = 0;
  for (const [rank, { name, staged, size, age }] of files.sort((a, b) => a.age - b.age).entries()) {
    bytes += size;
    const isOver = rank >= KEPT.files || bytes > KEPT.bytes || age > (staged ? HOUR_MS : KEPT.unusedMs);
    if (isOver && (staged || !name.startsWith(inUse))) rmSync(join(folder, name), { force: true });
  }
}
