import type { Atom } from "@skillpress/model/atom";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { append, oncePerObject } from "@skillpress/model/collections";
import { foldCase, scopeOf } from "@skillpress/model/ids";
import { type Exclusion, exclusionsOf, type Need, needsOf } from "@skillpress/model/needs";
import type { BuildSet } from "../build-set.ts";
import { type Absence, absenceOf } from "../library/absence.ts";

/** `from` declares that it cannot go with `target`. */
export interface Clash extends Exclusion {
  from: string;
}

/** What resolving asks about a build's atoms. */
export class Graph {
  readonly #atoms: AtomLookup;
  readonly #clashes = new Map<string, Clash[]>();
  /** Why packs that are installed could not be read. */
  readonly #packFaults: readonly string[];

  constructor(atoms: AtomLookup, packFaults: readonly string[] = []) {
    this.#packFaults = packFaults;
    this.#atoms = atoms;
    for (const atom of atoms.withExclusions()) {
      for (const exclusion of exclusionsOf(atom)) {
        const clash = { ...exclusion, from: atom.id };
        append(this.#clashes, clash.from, clash);
        append(this.#clashes, clash.target, clash);
      }
    }
  }

  atom(id: string): Atom | undefined {
    return this.#atoms.atom(id);
  }

  /** Why an id is not here, and what to do about it. */
  absence(id: string): Absence {
    return absenceOf(id, this.#atoms.hasScope(scopeOf(id)), this.#packFaults);
  }

  needs(atom: Atom): Need[] {
    return needsOf(atom, (id) => this.atom(id));
  }

  /** Whichever side declares them. */
  clashes(id: string): readonly Clash[] {
    return this.#clashes.get(id) ?? [];
  }
}

export const graphOf = oncePerObject(({ atoms, warnings }: BuildSet) => new Graph(atoms, warnings));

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
