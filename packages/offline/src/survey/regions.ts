import { posix } from "node:path";
import { groupBy } from "@skillpress/model/collections";
import { compareText } from "@skillpress/model/text";
import type { Project } from "./project.ts";

export interface Region {
  path: string;
  files: number;
  languages: string[];
}

/** Each source file belongs to the nearest package below the root, or else to its top folder. */
export function regionsOf({ files }: Project): Region[] {
  const packages = new Set(files.filter(({ isManifest }) => isManifest).map(({ path }) => posix.dirname(path)));
  const regionOf = (path: string): string => {
    let folder = posix.dirname(path);
    while (!packages.has(folder) && folder.includes("/")) folder = posix.dirname(folder);
    return folder;
  };
  const sources = files.filter(({ language }) => language);
  return [...groupBy(sources, ({ path }) => regionOf(path))]
    .map(([path, members]) => ({
      path,
      files: members.length,
      languages: [...new Set(members.flatMap(({ language }) => language ?? []))].sort(compareText),
    }))
    .sort((a, b) => compareText(a.path, b.path));
}
