import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { errorCode } from "./error.ts";
import { isContainedPath } from "./layout.ts";

const NO_SUCH_FILE = new Set<string | undefined>(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"]);

/** The bytes of a regular file in a folder. Undefined if there is none, or if the path or a link leads outside. */
export function readInside(folder: string, path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
  if (!isContainedPath(path)) return undefined;
  try {
    const real = realpathSync.native(join(folder, path));
    const fromFolder = relative(realpathSync.native(folder), real);
    if (isAbsolute(fromFolder) || fromFolder.split(sep)[0] === "..") return undefined;
    const stats = statSync(real);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(real) : undefined;
  } catch (error) {
    if (NO_SUCH_FILE.has(errorCode(error))) return undefined;
    throw error;
  }
}
