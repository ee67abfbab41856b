import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@skillpress/model/hash";

/** Every folder under a root, and every file's mode and exact bytes, in a form to compare. */
export function hashTree(root: string): Record<string, string> {
  const describe = (path: string): string => {
    const stats = statSync(path);
    return stats.isFile() ? `${stats.mode.toString(8)} ${sha256(readFileSync(path))}` : "folder";
  };
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(paths.map((path) => [path, describe(join(root, path))]));
}
