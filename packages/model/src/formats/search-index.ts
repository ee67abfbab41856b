import { type Atom, ROLES, type Role } from "../atom.ts";
import { isRecord } from "../collections.ts";
import { KIND_NAMES, type Kind } from "../kinds.ts";
import { SEARCH_INDEX_FILE } from "../layout.ts";
import { SEARCH_FIELDS } from "../search/fields.ts";
import type { Terms } from "../search/invert.ts";
import { compareText } from "../text.ts";
import { damagedBuild, parseJson, refuseNewerFormat } from "./manifest.ts";

/**
 * One file of little-endian 32-bit numbers that is searched as it is read, with nothing to parse:
 *
 *   header     magic, format, atoms, terms, postings, bytes of records
 *   atoms      role, kind, parent + 1, has cards, end of its record, then the length of each field
 *   keys       each term's key, ascending
 *   ends       where each term's postings end
 *   postings   atom, packed counts
 *   records    JSON for each atom, parsed only for results
 */
export const SEARCH_FORMAT = 1;
export const MAGIC = 0x58495053;
export const HEADER = 6;
export const FACTS = 5;
export const ROW = FACTS + SEARCH_FIELDS.length;

/** What a result shows, so that a search does not load the manifest. */
export interface SearchRecord extends Pick<Atom, "id" | "description" | "tokens" | "status"> {
  contradicts?: string[];
  /** The cases that it sends to another atom. */
  alternatives?: { target: string; when: string }[];
}

const utf8 = new TextDecoder();

/** Atoms are addressed by their place in the manifest. The report's page runs this too, so it uses nothing of Node's. */
export class SearchIndex {
  readonly size: number;
  readonly #rows: Uint32Array;
  readonly #keys: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #postings: Uint32Array;
  readonly #records: Uint8Array;

  constructor(file: Uint8Array) {
    const bytes = file.byteOffset % 4 === 0 ? file : new Uint8Array(file);
    const numbers = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    const [magic, format = 0, atoms = 0, terms = 0, postings = 0, recordBytes = 0] = numbers.subarray(0, HEADER);
    if (magic !== MAGIC) throw damaged();
    refuseNewerFormat(SEARCH_INDEX_FILE, format, SEARCH_FORMAT);
    let end = HEADER;
    const take = (count: number): Uint32Array => {
      end += count;
      return numbers.subarray(end - count, end);
    };
    this.size = atoms;
    this.#rows = take(atoms * ROW);
    this.#keys = take(terms);
    this.#ends = take(terms);
    this.#postings = take(2 * postings);
    if (4 * end + recordBytes !== bytes.length) throw damaged();
    this.#records = bytes.subarray(4 * end);
  }

  role(atom: number): Role {
    return ROLES[this.#cell(atom, 0)] as Role;
  }

  kind(atom: number): Kind {
    return KIND_NAMES[this.#cell(atom, 1)] as Kind;
  }

  /** -1 for an atom that is part of nothing. */
  parent(atom: number): number {
    return this.#cell(atom, 2) - 1;
  }

  hasCards(atom: number): boolean {
    return this.#cell(atom, 3) === 1;
  }

  fieldLength(atom: number, field: number): number {
    return this.#cell(atom, FACTS + field);
  }

  record(atom: number): SearchRecord {
    const bytes = this.#records.subarray(atom > 0 ? this.#cell(atom - 1, 4) : 0, this.#cell(atom, 4));
    const record = parseJson(utf8.decode(bytes));
    if (!isRecord(record) || typeof record.id !== "string" || !isRecord(record.tokens)) throw damaged();
    return record as unknown as SearchRecord;
  }

  /** The place of the atom with an id. They are in byte order. */
  find(id: string): number | undefined {
    for (let [low, high] = [0, this.size]; low < high; ) {
      const middle = (low + high) >> 1;
      const order = compareText(this.record(middle).id, id);
      if (order === 0) return middle;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** The order of two atoms that score alike. */
  compare(a: number, b: number): number {
    return a - b;
  }

  /** Pairs of an atom and the term's packed counts in it, by ascending atom. */
  postings(key: number): Uint32Array {
    let [low, high] = [0, this.#keys.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#keys[middle] as number) < key) low = middle + 1;
      else high = middle;
    }
    if (this.#keys[low] !== key) return this.#postings.subarray(0, 0);
    return this.#postings.subarray(2 * (this.#ends[low - 1] ?? 0), 2 * (this.#ends[low] as number));
  }

  terms(): Terms {
    return { keys: this.#keys, ends: this.#ends, pairs: this.#postings };
  }

  #cell(atom: number, column: number): number {
    return this.#rows[atom * ROW + column] as number;
  }
}

function damaged(): Error {
  return damagedBuild(`${SEARCH_INDEX_FILE} is unreadable`);
}
