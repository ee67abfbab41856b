import { deserialize, serialize } from "node:v8";
import type { Atom } from "@skillpress/model/atom";
import type { CountedForm } from "../../emit/index-entry.ts";
import { type AtomText, type Earlier, SHARES, type Shares, WrittenAtom } from "../../emit/written-atom.ts";
import { linkedFacts } from "../../link/to-atom.ts";
import type { CacheStore } from "./store.ts";

/** The file holds each atom's shares, then this table, then where the table starts as a 32-bit number. */
interface Table {
  /** Joined by line ends. */
  ids: string;
  /** All that went into each atom, joined by line ends. */
  keys: string;
  /** Of each atom's two YAML files, end to end. */
  hashes: string;
  /** Where each share starts, and where the last one ends. */
  starts: Uint32Array;
  /** By row, for the atoms that have any. */
  counted: Map<number, CountedForm[]>;
}

const HASH_LENGTH = 64;
/** The share of atoms that may be missing before the file is written again. */
const MOST_MISSING = 0.1;

/** Atoms as an earlier process wrote them, by all that went into each. It serves one build. */
export class AtomCache {
  readonly #stored: { bytes: Buffer; table: Table } | undefined;
  readonly #rows = new Map<string, number>();
  readonly #keys: string[];
  readonly #used: WrittenAtom[] = [];
  #missing = 0;

  constructor(private readonly store: CacheStore) {
    const bytes = store.load("atoms");
    this.#stored = bytes && { bytes, table: deserialize(bytes.subarray(bytes.readUInt32LE(bytes.length - 4), -4)) };
    this.#stored?.table.ids.split("\n").forEach((id, row) => void this.#rows.set(id, row));
    this.#keys = this.#stored?.table.keys.split("\n") ?? [];
  }

  write(atom: Atom, text: AtomText): WrittenAtom {
    if (text.projections.origin === undefined) return new WrittenAtom(atom, text);
    const row = this.#rows.get(atom.id) ?? -1;
    const earlier = this.#keys[row] === keyOf(atom, text) ? this.#read(row) : undefined;
    if (!earlier) this.#missing++;
    const written = new WrittenAtom(atom, text, earlier);
    this.#used.push(written);
    return written;
  }

  save(): void {
    const atoms = this.#used;
    if (this.#missing <= MOST_MISSING * atoms.length) return;
    const parts = atoms.flatMap(({ shares }) => SHARES.map((name) => shares[name]));
    const starts = new Uint32Array(parts.length + 1);
    parts.forEach(({ length }, index) => {
      starts[index + 1] = (starts[index] as number) + length;
    });
    const hashes = atoms.map(({ yaml, graph = yaml }) => yaml.sha256 + graph.sha256).join("");
    const counted = new Map(
      atoms.map(({ entry }, row) => [row, entry.countedForms()] as const).filter((row) => row[1].length > 0),
    );
    const tableStart = Buffer.alloc(4);
    tableStart.writeUInt32LE(starts[parts.length] as number);
    const ids = atoms.map(({ atom }) => atom.id).join("\n");
    const keys = atoms.map(({ atom, text }) => keyOf(atom, text)).join("\n");
    const table: Table = { ids, keys, hashes, starts, counted };
    this.store.save("atoms", parts.concat(serialize(table), tableStart));
  }

  #read(row: number): Earlier | undefined {
    if (!this.#stored) return undefined;
    const { buffer, byteOffset } = this.#stored.bytes;
    const { starts, hashes, counted } = this.#stored.table;
    let part = row * SHARES.length;
    const next = (): Uint8Array => {
      const start = starts[part++] as number;
      return new Uint8Array(buffer, byteOffset + start, (starts[part] as number) - start);
    };
    const shares: Shares = { manifestLine: next(), searchRecord: next(), indexLines: next(), checksumLines: next() };
    const hashAt = (place: number): string => hashes.slice(HASH_LENGTH * place, HASH_LENGTH * (place + 1));
    return { shares, yamlHashes: [hashAt(2 * row), hashAt(2 * row + 1)], counted: counted.get(row) };
  }
}

function keyOf(atom: Atom, { projections }: AtomText): string {
  return projections.origin + linkedFacts(atom);
}
