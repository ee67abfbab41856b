import { groupBy, lazy } from "@skillpress/model/collections";
import { MANIFEST_FILES } from "@skillpress/model/hosts/manifests";
import type { HostName } from "@skillpress/model/hosts/table";
import { pluginName } from "../config/plugin-name.ts";
import { baseName, childPath, endsInPath, folderOf } from "./paths.ts";
import type { Plugin } from "./place.ts";

/** A folder that a manifest or a marketplace shows to be a plugin. */
export interface PluginHome {
  hosts: HostName[];
  /** Absent where only a marketplace describes it. */
  plugin?: Plugin;
}

const PART_FOLDERS = ["skills", "agents", "commands"];

/** By folder. A folder with manifests for several hosts is one plugin, named by the first host in the table. */
export function findPluginHomes(
  paths: readonly string[],
  read: (path: string) => Uint8Array | undefined,
): Map<string, PluginHome> {
  const homes = new Map<string, PluginHome>();
  const jsonFiles = paths.filter((path) => path.endsWith(".json"));
  const folders = lazy(() => foldersOf(paths));
  const subfolders = lazy(() => groupBy(folders(), folderOf));
  const add = (folder: string, host: HostName): PluginHome => {
    const home = homes.get(folder) ?? { hosts: [] };
    if (!home.hosts.includes(host)) home.hosts.push(host);
    homes.set(folder, home);
    return home;
  };

  for (const { host, file: mark, kind } of MANIFEST_FILES) {
    for (const path of jsonFiles.filter((found) => endsInPath(found, mark))) {
      const folder = path.slice(0, Math.max(0, path.length - mark.length - 1));
      if (kind === "marketplace") {
        const listed = subfolders().get(childPath(folder, "plugins")) ?? [];
        for (const at of [folder, ...listed]) add(at, host);
        continue;
      }
      // Many tools have a `plugin.json`, so a bare one counts only with a name, and beside what a plugin holds.
      const isBare = mark === "plugin.json";
      if (isBare && !PART_FOLDERS.some((part) => folders().has(childPath(folder, part)))) continue;
      const name = pluginName(read(path) ?? new Uint8Array());
      if (isBare && name === undefined) continue;
      add(folder, host).plugin ??= { folder, name: name ?? baseName(folder) };
    }
  }
  return homes;
}

function foldersOf(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) for (let at = folderOf(path); !folders.has(at); at = folderOf(at)) folders.add(at);
  return folders;
}
