import type { Atom } from "../../atom.ts";
import { type AtomLookup, namesOf } from "../../atom-lookup.ts";
import { once, sum } from "../../collections.ts";
import { foldCase, scopeOf } from "../../ids.ts";
import { compareText, sortByText } from "../../text.ts";
import { damagedBuild, type ManifestFile } from "../manifest.ts";
import type { ShardEntry } from "./head.ts";
import { firstNotBelow, type Shard } from "./shard.ts";

/** Which shard holds an atom, and where. */
export interface Position {
  number: number;
  place: number;
}

/** The atoms of a packed build. Each is parsed when it is first asked for, and then kept. */
export class PackedAtoms implements AtomLookup {
  readonly #byId = new Map<string, Position>();
  readonly #byPlace = once<number, Map<number, Atom>>(() => new Map());
  readonly #filesIn = once(
    (number: number) =>
      new Map(
        this.shard(number)
          .files()
          .map((file) => [file.path, file]),
      ),
  );

  readonly #partsOf = once((whole: Position) => {
    const shard = this.shard(whole.number);
    return this.#where(whole.number, (place) => shard.parent(place) === whole.place);
  });

  constructor(
    private readonly entries: readonly ShardEntry[],
    private readonly shard: (number: number) => Shard,
  ) {}

  at(number: number, place: number): Atom {
    return this.#byPlace(number).get(place) ?? this.#keep({ number, place }, this.shard(number).atom(place));
  }

  find(id: string): Position | undefined {
    // Seeking an id reads its atom, if there is one.
    for (let number = 0; number < this.entries.length && !this.#byId.has(id); number++) {
      const { first, last } = this.entries[number] as ShardEntry;
      if (compareText(first, id) <= 0 && compareText(id, last) <= 0) this.#firstFrom(number, id);
    }
    return this.#byId.get(id);
  }

  atom(id: string): Atom | undefined {
    const found = this.find(id);
    return found && this.at(found.number, found.place);
  }

  partsOf(id: string): readonly Atom[] {
    const found = this.find(id);
    return found ? this.#partsOf(found) : [];
  }

  withExclusions(): readonly Atom[] {
    return this.#inEach((shard, number) => this.#where(number, (place) => shard.hasExclusions(place)));
  }

  named(text: string): readonly Atom[] {
    const name = foldCase(text);
    const alike = this.#inEach((shard, number) => shard.named(name).map((place) => this.at(number, place)));
    return alike.filter((atom) => namesOf(atom).includes(name));
  }

  /** It is in the shard of its own atom. */
  file(path: string): ManifestFile | undefined {
    const holders = this.named(path).map(({ id }) => (this.find(id) as Position).number);
    return holders.map((number) => this.#filesIn(number).get(path)).find(Boolean);
  }

  hasScope(scope: string): boolean {
    return this.entries.some((_, number) => scopeOf(this.#firstFrom(number, `${scope}/`)?.id ?? "") === scope);
  }

  totals(): { atoms: number; tokens: number } {
    return { atoms: sum(this.entries, ({ atoms }) => atoms), tokens: sum(this.entries, ({ tokens }) => tokens) };
  }

  all(): Atom[] {
    return this.#inEach((shard, number) => {
      const atoms = shard.atoms();
      return atoms.map((atom, place) => this.#byPlace(number).get(place) ?? this.#keep({ number, place }, atom));
    });
  }

  #keep(position: Position, atom: Atom): Atom {
    const { number, place } = position;
    const shard = this.shard(number);
    const parent = shard.parent(place) < 0 ? undefined : this.at(number, shard.parent(place)).id;
    // Either could send a walk from parts to their wholes round in a circle.
    if (atom.parent !== parent || this.#byId.has(atom.id)) throw damagedBuild(`${shard.path} is unreadable`);
    this.#byId.set(atom.id, position);
    this.#byPlace(number).set(place, atom);
    return atom;
  }

  #firstFrom(number: number, id: string): Atom | undefined {
    const { size } = this.shard(number);
    const place = firstNotBelow(size, (middle) => compareText(this.at(number, middle).id, id) < 0);
    return place < size ? this.at(number, place) : undefined;
  }

  #where(number: number, isWanted: (place: number) => boolean): Atom[] {
    const atoms: Atom[] = [];
    for (let place = 0, { size } = this.shard(number); place < size; place++) {
      if (isWanted(place)) atoms.push(this.at(number, place));
    }
    return atoms;
  }

  #inEach(pick: (shard: Shard, number: number) => Atom[]): Atom[] {
    const atoms = this.entries.flatMap((_, number) => pick(this.shard(number), number));
    return sortByText(atoms, ({ id }) => id);
  }
}
