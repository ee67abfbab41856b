import type { Role } from "@skillpress/model/atom";
import type { SearchIndex, SearchRecord } from "@skillpress/model/formats/search-index";
import type { Kind } from "@skillpress/model/kinds";

/** What ranking asks of an index. */
export type Index = Omit<SearchIndex, "terms" | "find">;

/** One build's, in which an id has one place. */
export type BuildIndex = Index & Pick<SearchIndex, "find">;

/** The part of that which takes no atom's record. */
type Figures = Omit<Index, "record" | "compare">;

/**
 * Several indexes read as one, their atoms numbered in turn. Rarity and average lengths are then counted over all
 * of them, so a small pack's scores compare with a large one's.
 */
export class Joined<Each extends Figures> implements Figures {
  readonly size: number;
  /** The number of each index's first atom. */
  readonly starts: number[] = [];
  readonly #indexes: readonly Each[];
  readonly #holders: Uint32Array;

  constructor(indexes: readonly Each[]) {
    this.#indexes = indexes;
    let size = 0;
    for (const index of indexes) {
      this.starts.push(size);
      size += index.size;
    }
    this.size = size;
    this.#holders = new Uint32Array(size);
    for (const [holder, start] of this.starts.entries()) this.#holders.fill(holder, start, this.starts[holder + 1]);
  }

  /** Which of the indexes an atom is from. */
  holder(atom: number): number {
    return this.#holders[atom] ?? 0;
  }

  role(atom: number): Role {
    return this.index(atom).role(this.place(atom));
  }

  kind(atom: number): Kind {
    return this.index(atom).kind(this.place(atom));
  }

  parent(atom: number): number {
    const parent = this.index(atom).parent(this.place(atom));
    return parent < 0 ? parent : parent + atom - this.place(atom);
  }

  hasCards(atom: number): boolean {
    return this.index(atom).hasCards(this.place(atom));
  }

  fieldLength(atom: number, field: number): number {
    return this.index(atom).fieldLength(this.place(atom), field);
  }

  postings(key: number): Uint32Array {
    const lists = this.#indexes.map((index) => index.postings(key));
    const joined = new Uint32Array(lists.reduce((length, list) => length + list.length, 0));
    let at = 0;
    for (const [holder, list] of lists.entries()) {
      const start = this.starts[holder] as number;
      joined.set(list, at);
      for (const end = at + list.length; at < end; at += 2) joined[at] = (joined[at] as number) + start;
    }
    return joined;
  }

  index(atom: number): Each {
    return this.#indexes[this.holder(atom)] as Each;
  }

  /** Its number in its own index. */
  place(atom: number): number {
    return atom - (this.starts[this.holder(atom)] as number);
  }
}

/** The indexes of a build and of its installed packs. */
export class JoinedIndex extends Joined<Index> implements Index {
  record(atom: number): SearchRecord {
    return this.index(atom).record(this.place(atom));
  }

  compare(a: number, b: number): number {
    return this.holder(a) - this.holder(b) || this.index(a).compare(this.place(a), this.place(b));
  }
}
