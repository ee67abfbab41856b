import { lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findInstalled, INSTALLED_FOLDER, type InstalledPack } from "@skillpress/model/installed";

/** The packs of the nearest `.primes/` in or above a folder, and the project that holds it. */
export function findPacks(dir: string): { project: string; packs: InstalledPack[] } {
  let project = dir;
  while (!isFolder(join(project, INSTALLED_FOLDER))) {
    if (dirname(project) === project) return { project: dir, packs: [] };
    project = dirname(project);
  }
  return { project, packs: findInstalled((folder) => list(join(project, folder))) };
}

function isFolder(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    // A path through a file, or through a folder that may not be read.
    return false;
  }
}

function list(folder: string): { name: string; type: string }[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      type: entry.isDirectory() ? "folder" : "file",
    }));
  } catch {
    // An install may be replacing it.
    return [];
  }
}
