import { baseName, childPath, IGNORED, isWithin, pathBelow } from "@skillpress/compiler/repo";
import { append, groupBy, oncePerObject } from "@skillpress/model/collections";
import { resolveManifestPath } from "@skillpress/model/hosts/manifests";
import { shortlist } from "@skillpress/model/shortlist";
import { nearest } from "@skillpress/model/suggest";
import type { Repo } from "../repo.ts";
import { valuesOf } from "./host-files.ts";
import type { PathShape } from "./shape.ts";
import type { Value } from "./values.ts";

/** A path that a manifest gives. */
export interface GivenPath extends Value {
  written: string;
  expected: PathShape;
  /** Where it starts. Absent for a plugin that is not in the repo. */
  start?: string;
  /** From the root. Absent if it leads to no place in the repo. */
  target?: string;
}

export function pathsOf(repo: Repo): GivenPath[] {
  return valuesOf(repo).flatMap((value) => {
    const { node, shape, entry, folder } = value;
    const expected = shape.string?.path;
    if (!expected || node.type !== "string" || (expected.urls && isRemote(node.value))) return [];
    const given = { ...value, written: node.value as string, expected };
    if (expected.holds === "plugin") return { ...given, start: entry?.marketplace.folder, target: folder };
    // A plugin that is missing has one finding, and not one for each of its parts.
    if (folder === undefined || !repo.corpus.exists(folder)) return given;
    return { ...given, start: folder, target: resolveManifestPath(folder, node.value) };
  });
}

export function isRemote(written: string): boolean {
  return /^(?:[\w+]+:\/\/|git@)/.test(written);
}

/** A path from the root, as a manifest in `folder` writes it. */
export function dottedPath(folder: string, path: string): string {
  return `./${pathBelow(folder, path)}`;
}

/** The files and folders anywhere below each folder. The root is the empty path. */
const placesBelow = oncePerObject((corpus: Repo["corpus"]): Map<string, string[]> => {
  const prefixes = (path: string): string[] =>
    path.split("/").map((_, index, all) => all.slice(0, index + 1).join("/"));
  const below = new Map<string, string[]>();
  for (const place of new Set(corpus.paths().flatMap(prefixes)))
    for (const folder of ["", ...prefixes(place).slice(0, -1)]) append(below, folder, place);
  return below;
});
const byLowerCase = oncePerObject((paths: string[]) => groupBy(paths, (path) => path.toLowerCase()));
const byName = oncePerObject((paths: string[]) => groupBy(paths, baseName));

/** The file or folder below `folder` that a missing one may stand for. It is `certain` if only the case differs. */
export function findMeant(
  { corpus }: Repo,
  folder: string,
  missing: string,
): { path: string; certain: boolean } | undefined {
  const below = placesBelow(corpus).get(folder) ?? [];
  const inOtherCase = byLowerCase(below).get(missing.toLowerCase())?.[0];
  const moved = byName(below).get(baseName(missing)) ?? [];
  const path = inOtherCase ?? (moved.length === 1 ? moved[0] : nearest(missing, shortlist(missing, below), 2));
  return path === undefined ? undefined : { path, certain: path === inOtherCase };
}

const ignoredOf = oncePerObject((corpus: Repo["corpus"]): string[] =>
  corpus
    .leftOut()
    .flatMap(({ path, reason }) =>
      reason === IGNORED.byPattern || reason === IGNORED.byGit ? path.replace(/\/$/, "") : [],
    ),
);

/** On disk, perhaps, but in no clone. */
export function isIgnored({ corpus }: Repo, path: string): boolean {
  return ignoredOf(corpus).some((ignored) => isWithin(ignored, path));
}

/** The files directly in a plugin's `name` folder, or deeper. */
export function filesUnder({ corpus }: Repo, folder: string, name: string): string[] {
  return corpus.paths().filter((path) => isWithin(childPath(folder, name), path));
}
