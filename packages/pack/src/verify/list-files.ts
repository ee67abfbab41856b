import { readdirSync } from "node:fs";
import { join } from "node:path";
import { childPath } from "@skillpress/compiler/discover/paths";
import { compareText } from "@skillpress/model/text";

/** What merely looking at a folder leaves in it. */
const LITTER = new Set([".DS_Store", "Thumbs.db"]);

/** Everything under a folder but folders. No link is followed. */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      (entry.isDirectory() ? folders : files).push(childPath(folder, entry.name));
    }
  }
  return files.sort(compareText);
}

export function isLitter(path: string): boolean {
  return LITTER.has(path.slice(path.lastIndexOf("/") + 1));
}
