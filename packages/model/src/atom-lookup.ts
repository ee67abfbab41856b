import type { Atom } from "./atom.ts";
import { append, groupBy, lazy, sum } from "./collections.ts";
import type { ManifestFile } from "./formats/manifest.ts";
import { foldCase, nameOf, scopeOf } from "./ids.ts";
import { exclusionsOf } from "./needs.ts";

/**
 * What can be asked of a build's atoms without reading them all. Lists are in the manifest's order, and an atom is
 * always the same object.
 */
export interface AtomLookup {
  atom(id: string): Atom | undefined;
  /** An atom's sections and documents. */
  partsOf(id: string): readonly Atom[];
  /** Those that declare that they cannot go with some atom. */
  withExclusions(): readonly Atom[];
  /** Those that have a text among their `namesOf`, in any letter case. */
  named(text: string): readonly Atom[];
  file(path: string): ManifestFile | undefined;
  hasScope(scope: string): boolean;
  /** How many atoms there are, and the sum of their `full` tokens. */
  totals(): { atoms: number; tokens: number };
}

/** All that an atom may be asked for by, besides its whole id. In lower case. */
export function namesOf({ id, role, name, source: { path }, copies = [] }: Atom): string[] {
  if (role === "section") return [foldCase(nameOf(id))];
  const folder = role === "skill" ? String(path).replace(/\/?[^/]*$/, "") || "." : undefined;
  const names = [nameOf(id), name, path, folder].concat(copies);
  return [...new Set(names.flatMap((text) => (typeof text === "string" ? foldCase(text) : [])))];
}

/** For atoms that are all at hand. */
export function lookUpIn(atoms: readonly Atom[], files: readonly ManifestFile[] = []): AtomLookup {
  const byId = lazy(() => new Map(atoms.map((atom) => [atom.id, atom])));
  const byParent = lazy(() => groupBy(atoms, ({ parent }) => parent));
  const byPath = lazy(() => new Map(files.map((file) => [file.path, file])));
  const scopes = lazy(() => new Set(atoms.map(({ id }) => scopeOf(id))));
  const byName = lazy(() => {
    const named = new Map<string, Atom[]>();
    for (const atom of atoms) for (const name of namesOf(atom)) append(named, name, atom);
    return named;
  });
  return {
    atom: (id) => byId().get(id),
    partsOf: (id) => byParent().get(id) ?? [],
    withExclusions: () => atoms.filter((atom) => exclusionsOf(atom).length > 0),
    named: (text) => byName().get(foldCase(text)) ?? [],
    file: (path) => byPath().get(path),
    hasScope: (scope) => scopes().has(scope),
    totals: lazy(() => ({ atoms: atoms.length, tokens: sum(atoms, ({ tokens }) => tokens.full) })),
  };
}
