import { type Atom, ROLES } from "../atom.ts";
import { sum } from "../collections.ts";
import { KIND_NAMES } from "../kinds.ts";
import type { AtomTerms } from "../search/fields.ts";
import { Inversion } from "../search/invert.ts";
import { ALTERNATIVE } from "../verbs.ts";
import { FACTS, HEADER, MAGIC, ROW, SEARCH_FORMAT, type SearchRecord } from "./search-index.ts";

/** All of a search index but its terms, in arrays that can be handed to another thread. */
export interface SearchDraft {
  rows: Uint32Array<ArrayBuffer>;
  records: Uint8Array<ArrayBuffer>;
}

export function writeSearchRecord(atom: Atom): Uint8Array {
  return Buffer.from(JSON.stringify(toSearchRecord(atom)));
}

export function toSearchRecord({ id, parent, description, tokens, status, edges }: Atom): SearchRecord {
  const record: SearchRecord = { id, description, tokens, status };
  const contradicts = edges.filter(({ type }) => type === "contradicts").map(({ target }) => target);
  if (contradicts.length > 0) record.contradicts = contradicts;
  const alternatives = edges.flatMap(({ label, target, when }) =>
    label === ALTERNATIVE && when && !parent ? { target, when } : [],
  );
  if (alternatives.length > 0) record.alternatives = alternatives;
  return record;
}

export function draftSearchIndex(
  atoms: readonly Atom[],
  lengths: readonly AtomTerms["lengths"][],
  records: readonly Uint8Array[],
): SearchDraft {
  const draft: SearchDraft = {
    rows: new Uint32Array(atoms.length * ROW),
    records: new Uint8Array(sum(records, ({ length }) => length)),
  };
  const numberOf = new Map<string | undefined, number>();
  atoms.forEach(({ id, role }, index) => void (role === "section" || numberOf.set(id, index + 1)));
  let recordsEnd = 0;
  atoms.forEach(({ role, kind, parent, cards }, index) => {
    const record = records[index] as Uint8Array;
    draft.records.set(record, recordsEnd);
    recordsEnd += record.length;
    const facts = [ROLES.indexOf(role), KIND_NAMES.indexOf(kind), numberOf.get(parent) ?? 0, cards ? 1 : 0, recordsEnd];
    // A loop, since `set` is slow with a plain array.
    const own = lengths[index] as number[];
    for (let at = 0; at < FACTS; at++) draft.rows[index * ROW + at] = facts[at] as number;
    for (let at = 0; at < own.length; at++) draft.rows[index * ROW + FACTS + at] = own[at] as number;
  });
  return draft;
}

/** `allocate` need not clear the memory, which must start its buffer. */
export function finishSearchIndex(
  { rows, records }: SearchDraft,
  counts: readonly AtomTerms["counts"][],
  allocate = (length: number): Uint8Array => new Uint8Array(length),
): Uint8Array {
  const inversion = new Inversion(counts);
  const postings = inversion.ends.at(-1) ?? 0;
  const { keys, ends } = inversion;
  const keysStart = HEADER + rows.length;
  const postingsStart = keysStart + keys.length + ends.length;
  const recordsStart = 4 * (postingsStart + 2 * postings);
  const file = allocate(recordsStart + records.length);
  const numbers = new Uint32Array(file.buffer, 0, recordsStart / 4);
  numbers.set([MAGIC, SEARCH_FORMAT, counts.length, keys.length, postings, records.length]);
  numbers.set(rows, HEADER);
  numbers.set(keys, keysStart);
  numbers.set(ends, keysStart + keys.length);
  inversion.writePostings(numbers.subarray(postingsStart));
  file.set(records, recordsStart);
  return file;
}
