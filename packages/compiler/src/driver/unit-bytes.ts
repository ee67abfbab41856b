import { sha256 } from "@skillpress/model/hash";
import type { Artifact } from "../emit/artifact.ts";
import type { AtomDraft, CompiledFile, SourceUnit } from "../lower/unit.ts";
import { toShared } from "./threads/shared-memory.ts";

/*
 * A compiled file as one run of shared memory, which is how it crosses threads and lies in the cache:
 *
 *   where the JSON starts and ends, as two 32-bit numbers
 *   each atom's search terms, then each atom's projections in UTF-8, less what they repeat of the source
 *   JSON of everything else, padded to four bytes
 *
 * The bulk is encoded once, and is then hashed, stored and written without ever becoming a string again.
 */
const HEAD_BYTES = 8;

type Span = [start: number, length: number];
/** A projection is its own bytes, followed by any run of the source. */
type StoredFile = [sha256: string, ...own: Span, sourceStart?: number, sourceLength?: number];

interface EncodedAtom extends Omit<AtomDraft, "projections" | "terms"> {
  projections: Omit<AtomDraft["projections"], "description" | "files" | "packed"> & {
    /** Absent if it is the summary without its line end. */
    description?: string;
    /** `core` is absent if it is `full`. */
    files?: { summary: StoredFile; core?: StoredFile; full: StoredFile };
    packed?: Span;
  };
  terms: { counts: Span; lengths: number[] };
}

/** Grows to fit the largest file so far, unless that is too large to be worth keeping. */
let kept = Buffer.allocUnsafeSlow(1 << 18);
const MOST_KEPT_BYTES = 1 << 24;
/** How far past the last section the next is looked for, which keeps a huge file from taking quadratic time. */
const MOST_SKIPPED_BYTES = 1 << 16;
const MOST_OWN_PARAGRAPHS = 3;

/** `source` is what the file was compiled from. */
export function encodeUnit(file: CompiledFile, source: Uint8Array): Uint8Array {
  let bytes = kept;
  let end = HEAD_BYTES;
  const reserve = (length: number): void => {
    if (end + length <= bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.ceil(1.5 * (end + length)));
    bytes.copy(larger, 0, 0, end);
    bytes = larger;
  };
  const addText = (text: string): Span => {
    reserve(3 * text.length);
    const start = end;
    end += bytes.write(text, start);
    return [start, end - start];
  };
  const addFile = (text: string): StoredFile => {
    const [start, length] = addText(text);
    return [sha256(new Uint8Array(bytes.buffer, start, length)), start, length];
  };
  let searched = 0;
  const addFull = (text: string, isSection: boolean): StoredFile => {
    const [hash, start, length] = addFile(text);
    const room = Math.min(source.length - searched, length + MOST_SKIPPED_BYTES);
    const run = findRest(bytes.subarray(start, end), Buffer.from(source.buffer, source.byteOffset + searched, room));
    if (!run) return [hash, start, length];
    const sourceStart = searched + run[0];
    if (isSection) searched = sourceStart + run[1];
    end -= run[1];
    return [hash, start, end - start, sourceStart, run[1]];
  };

  const terms = file.atoms.map(({ terms: { counts, lengths } }): EncodedAtom["terms"] => {
    reserve(counts.byteLength);
    new Uint32Array(bytes.buffer, end, counts.length).set(counts);
    end += counts.byteLength;
    return { counts: [end - counts.byteLength, counts.length], lengths };
  });
  const atoms = file.atoms.map((atom, index): EncodedAtom => {
    const { text, tokens, description: own, summaryWasCut, packed } = atom.projections;
    const description = text.summary === `${own}\n` ? undefined : own;
    const projections: EncodedAtom["projections"] = { summary: text.summary, tokens, description, summaryWasCut };
    if (packed) projections.packed = addText(JSON.stringify(packed));
    else {
      projections.files = {
        summary: addFile(text.summary),
        core: text.core === text.full ? undefined : addFile(text.core),
        full: addFull(text.full, atom.role === "section"),
      };
    }
    return { ...atom, projections, terms: terms[index] as EncodedAtom["terms"] };
  });
  const [jsonStart] = addText(JSON.stringify({ ...file, atoms }));
  bytes.writeUInt32LE(jsonStart, 0);
  bytes.writeUInt32LE(end, 4);
  addText(" ".repeat(-end & 3));
  if (bytes.length <= MOST_KEPT_BYTES) kept = bytes;
  return toShared(bytes.subarray(0, end));
}

/** After its heading, and perhaps a description, a `full` is as a rule a run of the source. */
function findRest(full: Buffer, source: Buffer): Span | undefined {
  for (let paragraphs = 0, start = 0; paragraphs < MOST_OWN_PARAGRAPHS; paragraphs++) {
    const gap = full.indexOf("\n\n", start);
    if (gap < 0) break;
    start = gap + 2;
    const found = source.indexOf(full.subarray(start));
    if (found >= 0) return [found, full.length - start];
  }
  return undefined;
}

/** `encoded` must start at a multiple of four bytes. The unit is a view of it, and of its source. */
export function decodeUnit(encoded: Uint8Array, sourceOf: (path: string) => Uint8Array): SourceUnit {
  const { buffer, byteOffset } = encoded;
  const bytes = Buffer.from(buffer, byteOffset, encoded.length);
  // Filled in where they stand, since copying thousands of atoms would double the time.
  const unit = JSON.parse(bytes.toString("utf8", bytes.readUInt32LE(0), bytes.readUInt32LE(4)));
  const source = sourceOf(unit.path);
  for (const { projections, terms } of unit.atoms) {
    const { files, packed } = projections;
    projections.description ??= projections.summary.slice(0, -1);
    if (packed) projections.packed = new Uint8Array(buffer, byteOffset + packed[0], packed[1]);
    else {
      const full = new ProjectionFile(files.full, encoded, source);
      const core = files.core ? new ProjectionFile(files.core, encoded, source) : full;
      projections.files = { summary: new ProjectionFile(files.summary, encoded, source), core, full };
    }
    terms.counts = new Uint32Array(buffer, byteOffset + terms.counts[0], terms.counts[1]);
  }
  unit.bytes = encoded;
  return unit;
}

/** A rebuild asks most of them only for their hash. */
class ProjectionFile implements Artifact {
  readonly sha256: string;
  readonly #stored: StoredFile;
  readonly #unit: Uint8Array;
  readonly #source: Uint8Array;

  constructor(stored: StoredFile, unit: Uint8Array, source: Uint8Array) {
    this.sha256 = stored[0];
    this.#stored = stored;
    this.#unit = unit;
    this.#source = source;
  }

  get parts(): Uint8Array[] {
    const [, start, length, sourceStart = 0, sourceLength] = this.#stored;
    const own = view(this.#unit, start, length);
    return sourceLength ? [own, view(this.#source, sourceStart, sourceLength)] : [own];
  }

  get content(): Uint8Array {
    return Buffer.concat(this.parts);
  }
}

/** Quicker than a Buffer's `subarray`. */
function view({ buffer, byteOffset }: Uint8Array, start: number, length: number): Uint8Array {
  return new Uint8Array(buffer, byteOffset + start, length);
}
