import { createHash } from "node:crypto";
import { type Atom, ROLES } from "../../atom.ts";
import { sum } from "../../collections.ts";
import { KIND_NAMES } from "../../kinds.ts";
import { exclusionsOf } from "../../needs.ts";
import { type AtomTerms, SEARCH_FIELDS } from "../../search/fields.ts";
import { countsByAtom, Inversion } from "../../search/invert.ts";
import { PACKED_FORMAT } from "../manifest.ts";
import { writeNames } from "./names.ts";
import { encodePostings } from "./postings.ts";
import { COLUMN, FLAG, HEADER, MAGIC, ROW, type Shard, type ShardFile } from "./shard.ts";
import { unpackText } from "./text.ts";

export interface ShardAtom {
  atom: Atom;
  /** With its line end. */
  summary: string;
  /** The JSON of its `PackedText`. */
  text: Uint8Array;
  terms: AtomTerms;
  /** As a shard holds `atom`, if that is at hand. */
  record?: Uint8Array;
}

/** All that a shard holds. Atoms are in byte order of their ids, and files of their paths. */
export interface ShardContents {
  atoms: ShardAtom[];
  files: ShardFile[];
}

/** All of a shard but its terms, in a form that can be handed to another thread. */
export interface ShardDraft {
  rows: Uint32Array;
  names: Uint8Array;
  /** The records, the texts and the files, end to end. */
  tail: Uint8Array;
  /** Of each of those three. */
  sizes: number[];
}

export function writeShard(contents: ShardContents): Uint8Array {
  const counts = contents.atoms.map(({ terms }) => terms.counts);
  return Buffer.concat(finishShard(draftShard(contents), counts));
}

/** Gives memory that need not be cleared. */
type Allocate = (length: number) => Buffer;

export function draftShard({ atoms, files }: ShardContents, allocate: Allocate = Buffer.allocUnsafe): ShardDraft {
  // The paths follow from the id, but their key keeps its place in the order.
  const records = atoms.map(({ atom, record }) => record ?? JSON.stringify({ ...atom, projection: 0 }));
  const lists = [records, atoms.map(({ text }) => text), [JSON.stringify(files)]];
  const lengths = lists.map((parts) => parts.map((part) => Buffer.byteLength(part)));
  const sizes = lengths.map((list) => sum(list, Number));
  const tail = allocate(sum(sizes, Number));
  let end = 0;
  for (const parts of lists) for (const part of parts) end += put(part, tail, end);
  return {
    rows: toRows(atoms, lengths[0] as number[]),
    names: new Uint8Array(writeNames(atoms.map(({ atom }) => atom)).buffer),
    tail,
    sizes,
  };
}

/** Gives the shard in two parts, the second being the draft's own. `counts` are each atom's. */
export function finishShard(
  { rows, names, tail, sizes }: ShardDraft,
  counts: readonly AtomTerms["counts"][],
  allocate: Allocate = Buffer.allocUnsafe,
): Uint8Array[] {
  const inversion = new Inversion(counts);
  const pairs = new Uint32Array(2 * (inversion.ends.at(-1) ?? 0));
  inversion.writePostings(pairs);
  const { bytes: postings, byteEnds } = encodePostings(pairs, inversion.ends);

  const header = new Uint32Array(HEADER.bytes / 4);
  header.set([MAGIC, PACKED_FORMAT, counts.length, byteEnds.length, names.length, postings.length, ...sizes]);
  const numbers = [header, rows, inversion.keys, byteEnds].map(({ buffer }) => new Uint8Array(buffer));
  const parts = [...numbers, names, postings];
  const front = allocate(sum(parts, ({ length }) => length));
  let end = 0;
  for (const part of parts) end += put(part, front, end);
  createHash("sha256")
    .update(front.subarray(HEADER.bytes))
    .update(tail)
    .digest()
    .copy(front, 4 * HEADER.numbers);
  return [front, tail];
}

/** Returns the number of bytes. */
function put(part: string | Uint8Array, into: Buffer, start: number): number {
  if (typeof part === "string") return into.write(part, start);
  into.set(part, start);
  return part.length;
}

function toRows(atoms: readonly ShardAtom[], recordLengths: readonly number[]): Uint32Array {
  const numberOf = new Map<string | undefined, number>();
  atoms.forEach(({ atom: { id, role } }, place) => void (role === "section" || numberOf.set(id, place + 1)));
  const rows = new Uint32Array(ROW * atoms.length);
  let [recordEnd, textEnd] = [0, 0];
  atoms.forEach(({ atom, text, terms: { lengths } }, place) => {
    const row = ROW * place;
    recordEnd += recordLengths[place] as number;
    textEnd += text.length;
    rows[row + COLUMN.role] = ROLES.indexOf(atom.role);
    rows[row + COLUMN.kind] = KIND_NAMES.indexOf(atom.kind);
    rows[row + COLUMN.parent] = numberOf.get(atom.parent) ?? 0;
    rows[row + COLUMN.flags] =
      (atom.cards ? FLAG.hasCards : 0) | (exclusionsOf(atom).length > 0 ? FLAG.hasExclusions : 0);
    rows[row + COLUMN.recordEnd] = recordEnd;
    rows[row + COLUMN.textEnd] = textEnd;
    for (let field = 0; field < lengths.length; field++) rows[row + COLUMN.lengths + field] = lengths[field] as number;
  });
  return rows;
}

export function readShard(shard: Shard): ShardContents {
  const atoms = countsByAtom(shard.size, shard.terms()).map((counts, place): ShardAtom => {
    const atom = shard.atom(place);
    return {
      atom,
      summary: summaryAt(shard, place, atom),
      text: shard.textBytes(place),
      terms: { counts, lengths: SEARCH_FIELDS.map((_, field) => shard.fieldLength(place, field)) },
      record: shard.recordBytes(place),
    };
  });
  return { atoms, files: shard.files() };
}

export function summaryAt(shard: Shard, place: number, { description }: Atom): string {
  return unpackText(shard.text(place), "summary", description, () => "");
}
