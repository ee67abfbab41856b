import { posix } from "node:path";
import type { Host } from "./host.ts";
import { HOSTS, type HostWith, hostsWith } from "./table.ts";

export type ManifestHost = HostWith<"plugin">;

/** Where each host looks for a plugin's manifest and for a marketplace, from the folder that they describe. */
export const MANIFEST_FILES = hostsWith("plugin").flatMap((host) => {
  const { manifest, otherManifests = [], marketplace }: NonNullable<Host["plugin"]> = HOSTS[host].plugin;
  return [
    ...[manifest ?? [], otherManifests].flat().map((file) => ({ host, file, kind: "plugin" as const })),
    ...(marketplace ? [{ host, file: marketplace, kind: "marketplace" as const }] : []),
  ];
});
const LONGEST_FIRST = MANIFEST_FILES.toSorted((a, b) => b.file.length - a.file.length);

export interface ManifestPlace {
  path: string;
  host: ManifestHost;
  kind: "plugin" | "marketplace";
  /** The folder of the plugin or marketplace, where its paths start. */
  folder: string;
}

/** The manifests among a repo's files. */
export function findManifests(paths: readonly string[], exists: (path: string) => boolean): ManifestPlace[] {
  return paths.flatMap((path) => {
    const known = path.endsWith(".json") && LONGEST_FIRST.find(({ file }) => `/${path}`.endsWith(`/${file}`));
    if (!known) return [];
    const prefix = path.slice(0, -known.file.length);
    // Many other programs have a plugin.json.
    const holds = (name: string): boolean => exists(prefix + name);
    if (known.file === "plugin.json" && !["skills", "agents", "commands"].some(holds)) return [];
    if (known.file === "plugin.json" && /(?:^|\/)\.[^/]+\/$/.test(prefix)) return [];
    return { path, host: known.host, kind: known.kind, folder: prefix.slice(0, -1) };
  });
}

/** A manifest's path as one from the root, however loosely it is spelled. Undefined if it is no place in the repo. */
export function resolveManifestPath(folder: string, written: string): string | undefined {
  if (/^(?:[/\\~]|[\w+.-]+:|git@)|\$\{/.test(written)) return undefined;
  const path = posix.join(folder, written.replaceAll("\\", "/")).replace(/\/$/, "");
  if (path === ".." || path.startsWith("../")) return undefined;
  return path === "." ? "" : path;
}

/** The folder that a marketplace's entry names. A source that is a bare name lies under `pluginRoot`. */
export function resolveSource(folder: string, source: string, pluginRoot = "."): string | undefined {
  return resolveManifestPath(folder, isBareName(source) ? `${pluginRoot}/${source}` : source);
}

export function isBareName(source: string): boolean {
  return /^[^./\\:][^/\\:]*$/.test(source);
}
