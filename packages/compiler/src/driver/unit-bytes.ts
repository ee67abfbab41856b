import { LEVELS, type Level } from "@skillpress/model/atom";
import { sha256 } from "@skillpress/model/hash";
import type { AtomDraft, CompiledFile, SourceUnit } from "../lower/unit.ts";

/*
 * A compiled file as one run of shared memory, which is how it crosses threads and lies in the cache:
 *
 *   where the JSON starts and ends, as two 32-bit numbers
 *   each atom's search terms, then each atom's projections in UTF-8
 *   JSON of everything else, padded to four bytes
 *
 * The bulk is encoded once, and is then hashed, stored and written without ever becoming a string again.
 */
const HEAD_BYTES = 8;

type Span = [start: number, length: number];
type FileSpan = [...Span, sha256: string];

interface EncodedAtom extends Omit<AtomDraft, "projections" | "terms"> {
  projections: Omit<AtomDraft["projections"], "files" | "packed"> & { files?: Record<Level, FileSpan>; packed?: Span };
  terms: { counts: Span; lengths: number[] };
}

/** Grows to fit the largest file so far, unless that is too large to be worth keeping. */
let kept = Buffer.allocUnsafeSlow(1 << 18);
const MOST_KEPT_BYTES = 1 << 24;

export function encodeUnit(file: CompiledFile): Uint8Array {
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
  const addFile = (text: string): FileSpan => {
    const span = addText(text);
    return [span[0], span[1], sha256(new Uint8Array(bytes.buffer, span[0], span[1]))];
  };

  const terms = file.atoms.map(({ terms: { counts, lengths } }): EncodedAtom["terms"] => {
    reserve(counts.byteLength);
    new Uint32Array(bytes.buffer, end, counts.length).set(counts);
    end += counts.byteLength;
    return { counts: [end - counts.byteLength, counts.length], lengths };
  });
  const atoms = file.atoms.map((atom, index): EncodedAtom => {
    const { text, tokens, description, summaryWasCut, packed } = atom.projections;
    const projections: EncodedAtom["projections"] = { summary: text.summary, tokens, description, summaryWasCut };
    if (packed) projections.packed = addText(JSON.stringify(packed));
    else {
      const full = addFile(text.full);
      projections.files = {
        summary: addFile(text.summary),
        core: text.core === text.full ? full : addFile(text.core),
        full,
      };
    }
    return { ...atom, projections, terms: terms[index] as EncodedAtom["terms"] };
  });
  const [jsonStart] = addText(JSON.stringify({ ...file, atoms }));
  bytes.writeUInt32LE(jsonStart, 0);
  bytes.writeUInt32LE(end, 4);
  if (bytes.length <= MOST_KEPT_BYTES) kept = bytes;

  const shared = new Uint8Array(new SharedArrayBuffer(4 * Math.ceil(end / 4)));
  bytes.copy(shared, 0, 0, end);
  return shared;
}

/** `encoded` must start at a multiple of four bytes. The unit is a view of it. */
export function decodeUnit(encoded: Uint8Array): SourceUnit {
  const { buffer, byteOffset } = encoded;
  const bytes = Buffer.from(buffer, byteOffset, encoded.length);
  // Filled in where they stand, since copying thousands of atoms would double the time.
  const unit = JSON.parse(bytes.toString("utf8", bytes.readUInt32LE(0), bytes.readUInt32LE(4)));
  for (const { projections, terms } of unit.atoms) {
    projections.packed &&= new Uint8Array(buffer, byteOffset + projections.packed[0], projections.packed[1]);
    for (const level of projections.files ? LEVELS : []) {
      const file: FileSpan = projections.files[level];
      projections.files[level] = { content: new Uint8Array(buffer, byteOffset + file[0], file[1]), sha256: file[2] };
    }
    terms.counts = new Uint32Array(buffer, byteOffset + terms.counts[0], terms.counts[1]);
  }
  unit.bytes = encoded;
  return unit;
}
