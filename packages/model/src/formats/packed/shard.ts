import { type Atom, ROLES, type Role } from "../../atom.ts";
import { KIND_NAMES, type Kind } from "../../kinds.ts";
import { projectionPaths } from "../../layout.ts";
import { SEARCH_FIELDS } from "../../search/fields.ts";
import type { Terms } from "../../search/invert.ts";
import { damagedBuild, type ManifestFile, PACKED_FORMAT, parseJson, refuseNewerFormat } from "../manifest.ts";
import { placesNamed } from "./names.ts";
import { decodePostings } from "./postings.ts";
import { isAtomRecord, isFileList, isTextRecord } from "./record.ts";
import type { PackedText } from "./text.ts";

/**
 * Whole skills from one range of ids, in a file that a reader seeks in. Numbers are 32-bit and little-endian.
 *
 *   header     magic, format, atoms, terms, the bytes of each of the last five parts, and the SHA-256 of all the rest
 *   atoms      role, kind, parent + 1, flags, end of its record, end of its text, then the length of each field
 *   keys       each term's key, ascending
 *   ends       where each term's postings end
 *   names      as names.ts has them
 *   postings   as postings.ts has them
 *   records    JSON for each atom, as in the other layout's manifest but without its paths
 *   texts      JSON for each atom, as text.ts has it
 *   files      JSON: a list of the compiled files
 */
export const MAGIC = 0x4b505053;
export const HEADER = { numbers: 9, bytes: 68 };
export const COLUMN = { role: 0, kind: 1, parent: 2, flags: 3, recordEnd: 4, textEnd: 5, lengths: 6 };
export const ROW = COLUMN.lengths + SEARCH_FIELDS.length;
export const FLAG = { hasCards: 1, hasExclusions: 2 };

export interface ShardFile extends ManifestFile {
  subject: string;
}

/** Gives fewer bytes only past the end of the file. */
export type ReadRange = (start: number, length: number) => Uint8Array;

export function rangesOf(bytes: Uint8Array): ReadRange {
  return (start, length) => bytes.subarray(start, start + length);
}

/** What a shard's entry in the manifest must say of it. */
export function stampOf(read: ReadRange): string {
  return Buffer.from(read(4 * HEADER.numbers, HEADER.bytes - 4 * HEADER.numbers)).toString("hex");
}

const MOST_BYTES = 2 ** 31 - 1;
const utf8 = new TextDecoder();

/** Atoms are addressed by their place, which is in the byte order of their ids. A part is with what it is part of. */
export class Shard {
  readonly size: number;
  readonly #rows: Uint32Array;
  readonly #terms: number;
  readonly #starts: Record<"keys" | "names" | "postings" | "records" | "texts" | "files" | "end", number>;
  #keysAndEnds: Uint32Array | undefined;
  #names: Uint32Array | undefined;

  constructor(
    readonly path: string,
    private readonly read: ReadRange,
  ) {
    const [magic, format = 0, atoms = 0, terms = 0, ...sizes] = this.#numbers(0, HEADER.numbers);
    if (magic !== MAGIC) throw this.#damaged();
    refuseNewerFormat(path, format, PACKED_FORMAT);
    let end = HEADER.bytes + 4 * ROW * atoms;
    const [keys = 0, names = 0, postings = 0, records = 0, texts = 0, files = 0] = [8 * terms, ...sizes].map((size) => {
      end += size;
      return end - size;
    });
    // Before any of those sizes is trusted with memory.
    if (end > MOST_BYTES || read(end - 1, 2).length !== 1) throw this.#damaged();
    this.#starts = { keys, names, postings, records, texts, files, end };
    this.size = atoms;
    this.#terms = terms;
    this.#rows = this.#numbers(HEADER.bytes, ROW * atoms);
    for (let place = 0; place < atoms; place++) if (!this.#isSound(place)) throw this.#damaged();
  }

  role(place: number): Role {
    return ROLES[this.#cell(place, COLUMN.role)] as Role;
  }

  kind(place: number): Kind {
    return KIND_NAMES[this.#cell(place, COLUMN.kind)] as Kind;
  }

  /** -1 for an atom that is part of nothing. */
  parent(place: number): number {
    return this.#cell(place, COLUMN.parent) - 1;
  }

  hasCards(place: number): boolean {
    return (this.#cell(place, COLUMN.flags) & FLAG.hasCards) !== 0;
  }

  /** Whether it declares that it cannot go with some atom. */
  hasExclusions(place: number): boolean {
    return (this.#cell(place, COLUMN.flags) & FLAG.hasExclusions) !== 0;
  }

  fieldLength(place: number, field: number): number {
    return this.#cell(place, COLUMN.lengths + field);
  }

  /** A new object each time. */
  atom(place: number): Atom {
    return this.#toAtom(place, this.recordBytes(place));
  }

  /** All of them, from one read. */
  atoms(): Atom[] {
    const records = this.#bytes(this.#starts.records, this.#starts.texts);
    const endOf = (place: number): number => (place < 0 ? 0 : this.#cell(place, COLUMN.recordEnd));
    return Array.from({ length: this.size }, (_, place) =>
      this.#toAtom(place, records.subarray(endOf(place - 1), endOf(place))),
    );
  }

  recordBytes(place: number): Uint8Array {
    return this.#entry(place, COLUMN.recordEnd, this.#starts.records, this.#starts.texts);
  }

  text(place: number): PackedText {
    const text = parseJson(utf8.decode(this.textBytes(place)));
    if (!isTextRecord(text)) throw this.#damaged();
    return text;
  }

  textBytes(place: number): Uint8Array {
    return this.#entry(place, COLUMN.textEnd, this.#starts.texts, this.#starts.files);
  }

  /** In byte order of their paths. */
  files(): ShardFile[] {
    const files = parseJson(utf8.decode(this.#bytes(this.#starts.files, this.#starts.end)));
    if (!isFileList(files)) throw this.#damaged();
    return files as ShardFile[];
  }

  /** The places of the atoms that may have a name, which is in lower case. */
  named(name: string): number[] {
    const { names, postings } = this.#starts;
    this.#names ??= this.#numbers(names, (postings - names) >>> 2);
    const places = placesNamed(this.#names, name);
    if (!places.every((place) => place < this.size)) throw this.#damaged();
    return places;
  }

  /** Pairs of an atom and the term's packed counts in it, by ascending atom. */
  postings(key: number): Uint32Array {
    const { keys, ends } = this.#dictionary();
    const term = firstNotBelow(keys.length, (at) => (keys[at] as number) < key);
    if (keys[term] !== key) return new Uint32Array();
    const { postings } = this.#starts;
    const bytes = this.#bytes(postings + (ends[term - 1] ?? 0), postings + (ends[term] as number));
    const { pairs } = decodePostings(bytes, [bytes.length]);
    for (let at = 0; at < pairs.length; at += 2) if ((pairs[at] as number) >= this.size) throw this.#damaged();
    return pairs;
  }

  terms(): Terms {
    const { keys, ends } = this.#dictionary();
    return { keys, ...decodePostings(this.#bytes(this.#starts.postings, this.#starts.records), ends) };
  }

  /** A section is in a file, and a file is part of nothing or of a whole that is. */
  #isSound(place: number): boolean {
    const [role, parent] = [this.role(place), this.parent(place)];
    if (!role || !this.kind(place) || parent >= this.size) return false;
    if (parent < 0) return role !== "section";
    return this.role(parent) !== "section" && (role === "section" || this.parent(parent) < 0);
  }

  #toAtom(place: number, record: Uint8Array): Atom {
    const atom = parseJson(utf8.decode(record));
    if (!isAtomRecord(atom) || atom.role !== this.role(place) || atom.kind !== this.kind(place)) throw this.#damaged();
    atom.projection = projectionPaths(atom.id);
    return atom;
  }

  #dictionary(): { keys: Uint32Array; ends: Uint32Array } {
    this.#keysAndEnds ??= this.#numbers(this.#starts.keys, 2 * this.#terms);
    return { keys: this.#keysAndEnds.subarray(0, this.#terms), ends: this.#keysAndEnds.subarray(this.#terms) };
  }

  #entry(place: number, column: number, start: number, limit: number): Uint8Array {
    const end = start + this.#cell(place, column);
    if (!(end <= limit)) throw this.#damaged();
    return this.#bytes(start + (place > 0 ? this.#cell(place - 1, column) : 0), end);
  }

  #cell(place: number, column: number): number {
    return this.#rows[place * ROW + column] as number;
  }

  #bytes(start: number, end: number): Uint8Array {
    const bytes = start <= end && end <= this.#starts.end ? this.read(start, end - start) : undefined;
    if (bytes?.length !== end - start) throw this.#damaged();
    return bytes;
  }

  #numbers(start: number, count: number): Uint32Array {
    const found = this.read(start, 4 * count);
    if (found.length !== 4 * count) throw this.#damaged();
    const bytes = found.byteOffset % 4 === 0 ? found : new Uint8Array(found);
    return new Uint32Array(bytes.buffer, bytes.byteOffset, count);
  }

  #damaged(): Error {
    return damagedBuild(`${this.path} is unreadable`);
  }
}

/** By bisection. `count` if all are below. */
export function firstNotBelow(count: number, isBelow: (place: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >> 1;
    if (isBelow(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
