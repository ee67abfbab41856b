import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Analysis, gatherSources } from "@skillpress/compiler/compile";
import { CONFIG_FILES } from "@skillpress/compiler/repo";
import { HOSTS } from "@skillpress/model/hosts/table";
import { PACK_FILE } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import type { Dist } from "./read-dist.ts";

const VERSION_FILES = [...CONFIG_FILES, PACK_FILE, HOSTS["claude-code"].plugin.manifest, "package.json"];

/** A build does not say where its repo is. It is the one named, or else the folder above or the working one, if most sources are there. */
export function findRepo(dir: string, { manifest: { files } }: Dist, named?: string): string | undefined {
  return (named ? [resolve(named)] : [dirname(resolve(dir)), resolve(".")]).find(
    (root) => 2 * files.filter(({ path }) => existsSync(join(root, path))).length > files.length,
  );
}

/** The files that a new build would add, change or drop. Bytes decide, since a checkout gives every file a new time. */
export function staleSources(root: string, { graph, corpus, settings }: Analysis, dir: string, dist: Dist): string[] {
  const current = gatherSources(graph, new Set(graph.files), corpus);
  const stale = new Set([...dist.sources.keys()].filter((path) => !current.has(path)));
  for (const [path, { content }] of current) {
    const built = dist.sources.get(path);
    if (!built || !Buffer.from(content).equals(built.content)) stale.add(path);
  }
  // A version that differs may have come from --version. Only the times tell that from a later bump.
  if (settings.pack.version !== dist.pack.version) {
    const timeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    for (const path of VERSION_FILES) if (timeOf(join(root, path)) > timeOf(join(dir, PACK_FILE))) stale.add(path);
  }
  return [...stale].sort(compareText);
}
