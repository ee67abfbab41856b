import type { Artifacts } from "@skillpress/compiler/output";
import { ancestors } from "@skillpress/compiler/repo";
import type { GeneratedFile } from "../generated-file.ts";
import type { Plugin } from "../source/plugin.ts";
import type { PackageFormat } from "../translate/format.ts";
import { HOOKS_FILE } from "../translate/hooks.ts";
import type { Contents } from "./contents.ts";
import type { Placed } from "./place-parts.ts";

/** Notes what each of a plugin's files is made from. One that is new in a skill's folder comes from its SKILL.md. */
export function withSources(
  files: Artifacts,
  { manifests, hooks, servers }: Plugin,
  placed: readonly Placed[],
  { places }: Contents,
  format: PackageFormat,
): Map<string, GeneratedFile> {
  const sources = new Map<string | undefined, string | undefined>([
    [format.manifest?.path, (manifests.get(format.host) ?? [...manifests.values()][0])?.at().file],
    [format.servers?.path, servers[0]?.at().file],
    [HOOKS_FILE, hooks[0]?.at().file],
    ...placed.map(({ folder, part }) => [folder, part.path] as const),
    ...[...places].map(([path, place]) => [place, path] as const),
  ]);
  const sourceOf = (path: string): string | undefined =>
    sources.get(path) ?? [...ancestors(path)].map((folder) => sources.get(folder)).find(Boolean);
  return new Map([...files].map(([path, file]) => [path, { ...file, source: sourceOf(path) }]));
}
