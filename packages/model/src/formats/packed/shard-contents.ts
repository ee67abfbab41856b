import { type Atom, ROLES } from "../../atom.ts";
import { sum } from "../../collections.ts";
import { sha256 } from "../../hash.ts";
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

export function writeShard({ atoms, files }: ShardContents): Uint8Array {
  // The paths follow from the id, but their key keeps its place in the order.
  const records = atoms.map(({ atom, record }) => record ?? Buffer.from(JSON.stringify({ ...atom, projection: 0 })));
  const texts = atoms.map(({ text }) => text);
  const inversion = new Inversion(atoms.map(({ terms }) => terms.counts));
  const pairs = new Uint32Array(2 * (inversion.ends.at(-1) ?? 0));
  inversion.writePostings(pairs);
  const { bytes: postings, byteEnds } = encodePostings(pairs, inversion.ends);
  const names = new Uint8Array(writeNames(atoms.map(({ atom }) => atom)).buffer);
  const fileList = Buffer.from(JSON.stringify(files));

  const header = new Uint32Array(HEADER.bytes / 4);
  const sizes = [[names], [postings], records, texts, [fileList]].map((parts) => sum(parts, ({ length }) => length));
  header.set([MAGIC, PACKED_FORMAT, atoms.length, byteEnds.length, ...sizes]);
  const numbers = [header, toRows(atoms, records), inversion.keys, byteEnds].map(
    ({ buffer }) => new Uint8Array(buffer),
  );
  const shard = Buffer.concat([...numbers, names, postings].concat(records, texts, fileList));
  shard.write(sha256(shard.subarray(HEADER.bytes)), 4 * HEADER.numbers, "hex");
  return shard;
}

function toRows(atoms: readonly ShardAtom[], records: readonly Uint8Array[]): Uint32Array {
  const numberOf = new Map<string | undefined, number>();
  atoms.forEach(({ atom: { id, role } }, place) => void (role === "section" || numberOf.set(id, place + 1)));
  const rows = new Uint32Array(ROW * atoms.length);
  let [recordEnd, textEnd] = [0, 0];
  atoms.forEach(({ atom, text, terms: { lengths } }, place) => {
    const row = ROW * place;
    recordEnd += (records[place] as Uint8Array).length;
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
