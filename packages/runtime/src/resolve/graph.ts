import type { Atom } from "@skillpress/model/atom";
import { append, oncePerObject } from "@skillpress/model/collections";
import { foldCase, scopeOf } from "@skillpress/model/ids";
import { type Exclusion, exclusionsOf, type Need, needsOf } from "@skillpress/model/needs";
import type { BuildSet } from "../build-set.ts";
import { type Absence, absenceOf } from "../library/absence.ts";

/** `from` declares that it cannot go with `target`. */
export interface Clash extends Exclusion {
  from: string;
}

/** What resolving asks about a build's atoms, indexed once. */
export class Graph {
  readonly #atoms: Map<string, Atom>;
  readonly #clashes = new Map<string, Clash[]>();
  #scopes: Set<string> | undefined;
  /** Why packs that are installed could not be read. */
  readonly #packFaults: readonly string[];

  constructor(atoms: readonly Atom[], packFaults: readonly string[] = []) {
    this.#packFaults = packFaults;
    this.#atoms = new Map(atoms.map((atom) => [atom.id, atom]));
    for (const atom of atoms) {
      for (const exclusion of exclusionsOf(atom)) {
        const clash = { ...exclusion, from: atom.id };
        append(this.#clashes, clash.from, clash);
        append(this.#clashes, clash.target, clash);
      }
    }
  }

  atom(id: string): Atom | undefined {
    return this.#atoms.get(id);
  }

  /** Why an id is not here, and what to do about it. */
  absence(id: string): Absence {
    this.#scopes ??= new Set([...this.#atoms.keys()].map(scopeOf));
    return absenceOf(id, this.#scopes.has(scopeOf(id)), this.#packFaults);
  }

  needs(atom: Atom): Need[] {
    return needsOf(atom, (id) => this.atom(id));
  }

  /** Whichever side declares them. */
  clashes(id: string): readonly Clash[] {
    return this.#clashes.get(id) ?? [];
  }
}

export const graphOf = oncePerObject(({ manifest, warnings }: BuildSet) => new Graph(manifest.atoms, warnings));

/** Whether a need applies to a caller with this intent. Letter case and spaces around the colon do not count. */
export function holdsUnder(intent: Record<string, string>): (need: Need) => boolean {
  const normal = (when: string): string =>
    foldCase(when)
      .split(":")
      .map((part) => part.trim())
      .join(":");
  const facts = new Set(Object.entries(intent).map(([key, value]) => normal(`${key}:${value}`)));
  return ({ when }) => when === undefined || facts.has(normal(when));
}
