import { isRecord } from "@skillpress/model/collections";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { findManifests, resolveManifestPath, resolveSource } from "@skillpress/model/hosts/manifests";
import { readJsonFile, textOf } from "../config/read-mapping.ts";
import { isPartFile } from "./host-files.ts";
import { folderOf, isWithin } from "./paths.ts";
import type { Place } from "./place.ts";

interface Files {
  paths(): readonly string[];
  has(path: string): boolean;
  exists(path: string): boolean;
  read(path: string): Uint8Array | undefined;
  place(path: string): Place;
}

/** A plugin's folder, and the manifest or marketplace entry that describes it. */
interface Description {
  folder: string;
  data: Record<string, unknown>;
}

const ROLES = { agents: "agent", commands: "command" } as const;

/** Makes agents and commands of the files that manifests name as such. Skills are found at any depth without that. */
export function placeDeclaredFiles(corpus: Files): void {
  const isUnclaimed = (path: string): boolean => ["other", "document"].includes(corpus.place(path).role ?? "");
  const candidates = corpus.paths().filter((path) => isUnclaimed(path) && isPartFile(path));
  for (const { folder, data } of candidates.length > 0 ? descriptions(corpus) : []) {
    for (const [key, role] of Object.entries(ROLES)) {
      for (const written of pathsIn(data[key])) {
        const target = resolveManifestPath(folder, written);
        // The plugin's own folder holds much else.
        if (target === undefined || target === folder || !isWithin(folder, target)) continue;
        const glob = target.includes("*") ? patternMatcher(`/${target}`) : undefined;
        const roleFolder = glob || corpus.has(target) ? folderOf(target.replace(/\*.*/, "*")) : target;
        for (const path of candidates
          .filter((one) => glob?.ignores(one) ?? isWithin(target, one))
          .filter(isUnclaimed)) {
          const place = corpus.place(path);
          // A skill's files are its references, unless the path leads into it.
          if (place.skill !== undefined && isWithin(target.replace(/\/?\*.*/, ""), place.skill)) continue;
          Object.assign(place, { plainRole: place.role, role, roleFolder });
        }
      }
    }
  }
}

function descriptions(corpus: Files): Description[] {
  return findManifests(corpus.paths(), (path) => corpus.exists(path)).flatMap(({ path, kind, folder }) => {
    const json = readJsonFile(corpus.read(path) ?? new Uint8Array());
    if ("cause" in json) return [];
    if (kind === "plugin") return { folder, data: json.data };
    const { plugins, metadata } = json.data;
    const pluginRoot = isRecord(metadata) ? textOf(metadata.pluginRoot) : undefined;
    return (Array.isArray(plugins) ? plugins.filter(isRecord) : []).flatMap((entry) => {
      const source = isRecord(entry.source) && entry.source.source === "local" ? entry.source.path : entry.source;
      const home = typeof source === "string" ? resolveSource(folder, source, pluginRoot) : undefined;
      return home === undefined ? [] : { folder: home, data: { agents: "agents", commands: "commands", ...entry } };
    });
  });
}

/** One path, a list of them, or a mapping from a command's name to its `source`. */
function pathsIn(value: unknown): string[] {
  const items = isRecord(value) ? Object.values(value).map((item) => isRecord(item) && item.source) : [value].flat();
  return items.filter((item) => typeof item === "string");
}
