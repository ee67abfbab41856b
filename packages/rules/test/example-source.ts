import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "../../../test/support/repo.ts";

/** Root reads every file, and Windows has no such modes and keeps symlinks for administrators. */
export function canRunHere({ onDisk = {} }) {
  const entries = Object.values(onDisk);
  if (process.platform === "win32") return entries.every((entry) => entry.zeroBytes);
  return process.getuid() !== 0 || !entries.includes("unreadable");
}

/** The options that make `check` read an example: from memory, unless it needs a disk. */
export function exampleSource({ files, onDisk }) {
  if (!onDisk) return { files };
  const plain = Object.keys(onDisk).filter((path) => !onDisk[path].linkTo);
  const root = tempRepo({ ...files, ...Object.fromEntries(plain.map((path) => [path, ""])) });
  for (const [path, entry] of Object.entries(onDisk)) {
    if (entry === "unreadable") chmodSync(join(root, path), 0);
    else if (entry.linkTo) symlinkSync(entry.linkTo, join(root, path));
    else truncateSync(join(root, path), entry.zeroBytes);
  }
  return { root };
}
