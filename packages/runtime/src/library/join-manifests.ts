import { type Atom, LEVELS } from "@skillpress/model/atom";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { sourcePath } from "@skillpress/model/layout";
import type { Part } from "../build-set.ts";

export interface PackPart extends Part {
  name: string;
  /** Its build's folder, relative to the project. */
  folder: string;
}

/** An atom of an installed pack, whose source path now starts from the project. */
export interface InstalledAtom extends Atom {
  /** The source path that its own pack knows. */
  path_in_pack: string;
}

/** A build's manifest with the atoms and files of the installed packs added. Without a build it has the first's name. */
export function joinManifests(own: Manifest | undefined, packs: readonly PackPart[]): Manifest {
  const added = packs.map(rebased);
  const all = own ? [own, ...added] : added;
  return {
    ...(all[0] as Manifest),
    atoms: all.flatMap(({ atoms }) => atoms),
    files: all.flatMap(({ files }) => files),
  };
}

function rebased({ build: { manifest }, prefix, folder, shadowed }: PackPart): Manifest {
  const inProject = (path: string): string => `${folder}/${sourcePath(path)}`;
  const hidden = new Set(shadowed.map((place) => manifest.atoms[place]?.id));
  const atoms = manifest.atoms
    .filter(({ id }) => !hidden.has(id))
    .map((atom): InstalledAtom => {
      const projection = { ...atom.projection };
      for (const level of LEVELS) projection[level] = prefix + projection[level];
      return {
        ...atom,
        projection,
        source: { ...atom.source, path: inProject(atom.source.path) },
        ...(atom.copies && { copies: atom.copies.map(inProject) }),
        path_in_pack: atom.source.path,
      };
    });
  const files = manifest.files.filter(({ atom }) => !hidden.has(atom));
  return { ...manifest, atoms, files: files.map((file) => ({ ...file, path: inProject(file.path) })) };
}
