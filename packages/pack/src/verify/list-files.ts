import { baseName } from "@skillpress/compiler/repo";
import { compareText } from "@skillpress/model/text";
import { walkFolder } from "@skillpress/model/walk-folder";

/** What merely looking at a folder leaves in it. */
const LITTER = new Set([".DS_Store", "Thumbs.db"]);

/** Everything under a folder but folders. No link is followed. */
export function listFiles(root: string): string[] {
  return Array.from(walkFolder(root), ({ path }) => path).sort(compareText);
}

export function isLitter(path: string): boolean {
  return LITTER.has(baseName(path));
}
