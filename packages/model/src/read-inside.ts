import { closeSync, fstatSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "./error.ts";
import type { ReadRange } from "./formats/packed/shard.ts";
import { isContainedPath } from "./layout.ts";
import { pathInside } from "./real-path.ts";

const NO_SUCH_FILE = new Set<string | undefined>(["ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENAMETOOLONG"]);

/** The bytes of a regular file in a folder. Undefined if there is none, or if the path or a link leads outside. */
export function readInside(folder: string, path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
  return useInside(folder, path, (real, size) => (size <= maxBytes ? readFileSync(real) : undefined));
}

/** As `readInside`, for parts of a file. All that `use` reads is of one file, even if another takes its place. */
export function seekInside<Result>(folder: string, path: string, use: (read: ReadRange) => Result): Result | undefined {
  return useInside(folder, path, (real) => {
    const file = openSync(real, "r");
    try {
      const { size } = fstatSync(file);
      return use((start, length) => {
        const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
        return bytes.length > 0 ? bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)) : bytes;
      });
    } finally {
      closeSync(file);
    }
  });
}

function useInside<Result>(
  folder: string,
  path: string,
  use: (real: string, size: number) => Result,
): Result | undefined {
  if (!isContainedPath(path)) return undefined;
  try {
    const real = realpathSync.native(join(folder, path));
    if (pathInside(realpathSync.native(folder), real) === undefined) return undefined;
    const stats = statSync(real);
    return stats.isFile() ? use(real, stats.size) : undefined;
  } catch (error) {
    if (NO_SUCH_FILE.has(errorCode(error))) return undefined;
    throw error;
  }
}
