import { type Atom, LEVELS } from "@skillpress/model/atom";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { oncePerObject, sum } from "@skillpress/model/collections";
import type { Manifest, ManifestFile } from "@skillpress/model/formats/manifest";
import { foldCase } from "@skillpress/model/ids";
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

/** A pack as the project sees it: its paths start from there, and it lacks the ids that others have taken. */
export class InstalledAtoms implements AtomLookup {
  /** What the project's paths to its sources start with. */
  readonly #start: string;

  readonly #rebased = oncePerObject((atom: Atom): InstalledAtom => {
    const projection = { ...atom.projection };
    for (const level of LEVELS) projection[level] = this.pack.prefix + projection[level];
    return {
      ...atom,
      projection,
      source: { ...atom.source, path: this.#start + atom.source.path },
      ...(atom.copies && { copies: atom.copies.map((path) => this.#start + path) }),
      path_in_pack: atom.source.path,
    };
  });

  constructor(private readonly pack: PackPart) {
    this.#start = `${pack.folder}/${sourcePath("")}`;
  }

  atom(id: string): Atom | undefined {
    const atom = this.pack.build.atoms.atom(id);
    return atom && this.#atoms([atom])[0];
  }

  partsOf(id: string): readonly Atom[] {
    return this.#atoms(this.pack.build.atoms.partsOf(id));
  }

  withExclusions(): readonly Atom[] {
    return this.#atoms(this.pack.build.atoms.withExclusions());
  }

  /** By the pack's paths or the project's. */
  named(text: string): readonly Atom[] {
    const [name, start] = [foldCase(text), foldCase(this.#start)];
    return this.#atoms(this.pack.build.atoms.named(name.startsWith(start) ? name.slice(start.length) : name));
  }

  file(path: string): ManifestFile | undefined {
    const file = path.startsWith(this.#start) && this.pack.build.atoms.file(path.slice(this.#start.length));
    return file ? this.#files([file])[0] : undefined;
  }

  hasScope(scope: string): boolean {
    return this.pack.build.atoms.hasScope(scope);
  }

  totals(): { atoms: number; tokens: number } {
    const { build, shadowed } = this.pack;
    const { atoms, tokens } = build.atoms.totals();
    return {
      atoms: atoms - shadowed.size,
      tokens: tokens - sum(shadowed, (id) => build.atoms.atom(id)?.tokens.full ?? 0),
    };
  }

  manifest(): Manifest {
    const { manifest } = this.pack.build;
    return { ...manifest, atoms: this.#atoms(manifest.atoms), files: this.#files(manifest.files) };
  }

  #atoms(atoms: readonly Atom[]): Atom[] {
    return atoms.filter(({ id }) => !this.pack.shadowed.has(id)).map(this.#rebased);
  }

  #files(files: readonly ManifestFile[]): ManifestFile[] {
    const shown = files.filter(({ atom }) => !this.pack.shadowed.has(atom));
    return shown.map((file) => ({ ...file, path: this.#start + file.path }));
  }
}

/** No two of them have the same id. */
export function joinAtoms(all: readonly AtomLookup[]): AtomLookup {
  const first = <Found>(ask: (atoms: AtomLookup) => Found | undefined): Found | undefined =>
    all.reduce<Found | undefined>((found, atoms) => found ?? ask(atoms), undefined);
  return {
    atom: (id) => first((atoms) => atoms.atom(id)),
    partsOf: (id) => all.flatMap((atoms) => atoms.partsOf(id)),
    withExclusions: () => all.flatMap((atoms) => atoms.withExclusions()),
    named: (text) => all.flatMap((atoms) => atoms.named(text)),
    file: (path) => first((atoms) => atoms.file(path)),
    hasScope: (scope) => all.some((atoms) => atoms.hasScope(scope)),
    totals() {
      const each = all.map((atoms) => atoms.totals());
      return { atoms: sum(each, ({ atoms }) => atoms), tokens: sum(each, ({ tokens }) => tokens) };
    },
  };
}

/** It has the first's name. */
export function joinManifests(all: readonly Manifest[]): Manifest {
  return {
    ...(all[0] as Manifest),
    atoms: all.flatMap(({ atoms }) => atoms),
    files: all.flatMap(({ files }) => files),
  };
}
