import type { Atom } from "./atom.ts";
import { scopeOf } from "./ids.ts";
import { MANIFEST_FILE, PACK_FILE } from "./layout.ts";
import { compareText } from "./text.ts";

export const INSTALLED_FOLDER = ".primes";
/** Builds of the packs that ship only sources. They are kept apart, so that a pack's own files stay as installed. */
export const BUILT_FOLDER = `${INSTALLED_FOLDER}/.built`;

/** Paths are relative to the project, with `/`. */
export interface InstalledPack {
  name: string;
  folder: string;
  /** Where its build is, or belongs. */
  build: string;
  /** It came without a build that Skillpress can read. */
  fromSources: boolean;
}

type List = (folder: string) => readonly { name: string; type: string }[];

/** The packs in a project's `.primes/`, by name. The folders decide, not the lockfile, and no link is followed. */
export function findInstalled(list: List): InstalledPack[] {
  const folders = (parent: string): string[] =>
    list(parent).flatMap(({ name, type }) => (type === "folder" ? name : []));
  const has = (folder: string, file: string): boolean => list(folder).some(({ name }) => name === file);
  const packAt = (name: string): InstalledPack | undefined => {
    const folder = `${INSTALLED_FOLDER}/${name}`;
    const places = folders(folder).includes("compiled") ? [`${folder}/compiled`, folder] : [folder];
    const build = places.find((place) => has(place, MANIFEST_FILE));
    if (!build && !has(folder, PACK_FILE)) return undefined;
    return { name, folder, build: build ?? `${BUILT_FOLDER}/${name}`, fromSources: !build };
  };
  if (!folders("").includes(INSTALLED_FOLDER)) return [];
  return folders(INSTALLED_FOLDER)
    .filter((scope) => scope.startsWith("@"))
    .flatMap(
      (scope) =>
        packAt(scope) ?? folders(`${INSTALLED_FOLDER}/${scope}`).flatMap((name) => packAt(`${scope}/${name}`) ?? []),
    )
    .sort((a, b) => compareText(a.name, b.name));
}

/**
 * Which pack an id belongs to, where several have it: the one that its scope names, else the first. The compiler and
 * the runtime both follow this, so what was checked is what loads.
 */
export function ownersOfIds<Pack extends { name: string }>(
  packs: readonly Pack[],
  atomsOf: (pack: Pack) => readonly Atom[],
): Map<string, Pack> {
  const owners = new Map<string, Pack>();
  for (const pack of packs) {
    for (const { id } of atomsOf(pack)) if (!owners.has(id) || scopeOf(id) === pack.name) owners.set(id, pack);
  }
  return owners;
}

/** Whether a source path is in an installed pack, rather than in the project's own files. */
export function isInstalledPath(path: string): boolean {
  return path.startsWith(`${INSTALLED_FOLDER}/`);
}
