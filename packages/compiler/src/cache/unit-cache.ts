import { deserialize, serialize } from "node:v8";
import { sum } from "@skillpress/model/collections";
import { sha256 } from "@skillpress/model/hash";
import type { FileJob } from "../compile-file.ts";
import type { SourceUnit } from "../lower/unit.ts";
import type { RunJobs } from "../read-units.ts";
import { digestOf } from "./digest.ts";
import type { CacheStore } from "./store.ts";

/** In either form or both, so that neither is made twice. */
interface Entry {
  unit?: SourceUnit;
  bytes?: Uint8Array;
  /** Whether the main file has it. */
  isInMainFile?: boolean;
}

/** A stored entry is its key in hex, the length of its bytes, and those bytes. */
const KEY_BYTES = 64;
const HEAD_BYTES = KEY_BYTES + 4;
/** How much may have been added and dropped, as a share of the main file, before that is written again. */
const MOST_DRIFT = 0.2;

/** Compiled files, by the hash of all that went into each. Later stages share them, and never change one. */
export class UnitCache {
  #entries = new Map<string, Entry>();
  #used = new Map<string, Entry>();
  #isSaved = true;
  #mainFileBytes: number;

  constructor(private readonly store?: CacheStore) {
    const main = store?.load("units");
    this.#mainFileBytes = main?.length ?? 0;
    for (const [key, bytes] of unpack(store?.load("recent"))) this.#entries.set(key, { bytes });
    for (const [key, bytes] of unpack(main)) this.#entries.set(key, { bytes, isInMainFile: true });
  }

  /** Runs only the jobs whose units it lacks. `settings` is whatever else `run` depends on, as plain data. */
  around(run: RunJobs, settings: object): RunJobs {
    const keyOf = (job: FileJob): string => sha256(JSON.stringify([settings, { ...job, bytes: digestOf(job.bytes) }]));
    return async (jobs) => {
      const keyed = jobs.map((job) => ({ job, key: keyOf(job) }));
      const missing = keyed.filter(({ key }) => !this.#entries.has(key));
      const compiled = await run(missing.map(({ job }) => job));
      for (const [index, { key }] of missing.entries()) this.#entries.set(key, { unit: compiled[index] });
      this.#isSaved &&= missing.length === 0;
      return keyed.map(({ key }) => this.#use(key));
    };
  }

  /** Drops what the build that has just ended did not use. */
  sweep(): void {
    this.#isSaved &&= this.#used.size === this.#entries.size;
    [this.#entries, this.#used] = [this.#used, new Map()];
  }

  /** A few edits go into a small file, so that the main one is seldom written again. */
  save(): void {
    if (this.#isSaved || !this.store) return;
    const entries = [...this.#entries];
    const recent = pack(entries.filter(([, { isInMainFile }]) => !isInMainFile));
    const stillUsed = sum(entries, ([, { bytes, isInMainFile }]) =>
      isInMainFile ? HEAD_BYTES + (bytes?.length ?? 0) : 0,
    );
    const drift = sizeOf(recent) + this.#mainFileBytes - stillUsed;
    if (drift <= MOST_DRIFT * this.#mainFileBytes) this.store.save("recent", recent);
    else {
      const all = pack(entries);
      this.store.save("units", all);
      this.store.save("recent", []);
      this.#mainFileBytes = sizeOf(all);
      for (const [, entry] of entries) entry.isInMainFile = true;
    }
    this.#isSaved = true;
  }

  #use(key: string): SourceUnit {
    const entry = this.#entries.get(key) as Entry;
    this.#used.set(key, entry);
    entry.unit ??= deserialize(entry.bytes as Uint8Array) as SourceUnit;
    return entry.unit;
  }
}

function pack(entries: [key: string, entry: Entry][]): Uint8Array[] {
  return entries.flatMap(([key, entry]) => {
    entry.bytes ??= serialize(entry.unit);
    const head = Buffer.alloc(HEAD_BYTES, key, "latin1");
    head.writeUInt32LE(entry.bytes.length, KEY_BYTES);
    return [head, entry.bytes];
  });
}

function* unpack(stored: Buffer = Buffer.alloc(0)): Generator<[key: string, bytes: Uint8Array]> {
  for (let at = 0; at < stored.length; ) {
    const end = at + HEAD_BYTES + stored.readUInt32LE(at + KEY_BYTES);
    yield [stored.toString("latin1", at, at + KEY_BYTES), stored.subarray(at + HEAD_BYTES, end)];
    at = end;
  }
}

function sizeOf(parts: Uint8Array[]): number {
  return sum(parts, ({ length }) => length);
}
