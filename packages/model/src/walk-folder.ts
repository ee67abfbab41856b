import { readdirSync } from "node:fs";
import { join } from "node:path";

/** Everything under a folder but folders, by its path from there with `/`. No link is followed. */
export function* walkFolder(root: string): Generator<{ path: string; isFile: boolean }> {
  const prefixes = [""];
  for (const prefix of prefixes) {
    for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else yield { path, isFile: entry.isFile() };
    }
  }
}
