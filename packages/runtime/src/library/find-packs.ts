import { lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findInstalled, INSTALLED_FOLDER, type InstalledPack } from "@skillpress/model/installed";
import { orNothing } from "@skillpress/model/or-nothing";

/** The packs of the nearest `.primes/` in or above a folder, and the project that holds it. */
export function findPacks(dir: string): { project: string; packs: InstalledPack[] } {
  let project = dir;
  while (!orNothing(() => lstatSync(join(project, INSTALLED_FOLDER), { throwIfNoEntry: false }))?.isDirectory()) {
    if (dirname(project) === project) return { project: dir, packs: [] };
    project = dirname(project);
  }
  return { project, packs: findInstalled((folder) => list(join(project, folder))) };
}

function list(folder: string): { name: string; type: string }[] {
  // An install may be replacing it.
  const entries = orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.map((entry) => ({ name: entry.name, type: entry.isDirectory() ? "folder" : "file" }));
}
