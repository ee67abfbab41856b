import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "./error.ts";
import { isContainedPath } from "./layout.ts";
import { pathInside } from "./real-path.ts";

const NO_SUCH_FILE = new Set<string | undefined>(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"]);

/** The bytes of a regular file in a folder. Undefined if there is none, or if the path or a link leads outside. */
export function readInside(folder: string, path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
  if (!isContainedPath(path)) return undefined;
  try {
    const real = realpathSync.native(join(folder, path));
    if (pathInside(realpathSync.native(folder), real) === undefined) return undefined;
    const stats = statSync(real);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(real) : undefined;
  } catch (error) {
    if (NO_SUCH_FILE.has(errorCode(error))) return undefined;
    throw error;
  }
}
