import { sha256 } from "@skillpress/model/hash";
import type { FileJob } from "../../compile-file.ts";
import { digestOf } from "../../digest.ts";
import type { SourceUnit } from "../../lower/unit.ts";
import { hasFailedPass } from "../../passes/failure.ts";
import type { RunJobs } from "../../read-units.ts";
import { decodeUnit } from "../unit-bytes.ts";
import type { CacheStore } from "./store.ts";

interface Entry {
  bytes: Uint8Array;
  /** Absent until a build uses it. */
  unit?: SourceUnit;
  /** Whether the main file has it. */
  isInMainFile?: boolean;
}

/** A stored entry is its key in hex, the length of its bytes, and those bytes. Each part is a multiple of four. */
const KEY_BYTES = 64;
const HEAD_BYTES = KEY_BYTES + 4;
/** How much may have been added and dropped, as a share of the main file, before that is written again. */
const MOST_DRIFT = 0.2;

/** Compiled files, by the hash of all that went into each. Later stages share them, and never change one. */
export class UnitCache {
  #entries = new Map<string, Entry>();
  #used = new Map<string, Entry>();
  #isSaved = true;
  /** In entries. */
  #mainFileSize: number;

  constructor(private readonly store?: CacheStore) {
    const main = [...unpack(store?.load("units", SharedArrayBuffer))];
    this.#mainFileSize = main.length;
    for (const [key, bytes] of unpack(store?.load("recent", SharedArrayBuffer))) this.#entries.set(key, { bytes });
    for (const [key, bytes] of main) this.#entries.set(key, { bytes, isInMainFile: true });
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  /** Runs only the jobs whose units it lacks. `settings` is whatever else `run` depends on, as plain data. */
  around(run: RunJobs, settings: object): RunJobs {
    const shared = JSON.stringify(settings);
    const keyOf = (job: FileJob): string => sha256(shared + JSON.stringify({ ...job, bytes: digestOf(job.bytes) }));
    return async (jobs) => {
      const keyed = jobs.map((job) => ({ job, key: keyOf(job) }));
      const missing = keyed.filter(({ key }) => !this.#entries.has(key));
      const compiled = await run(missing.map(({ job }) => job));
      const failed = new Map<string, SourceUnit>();
      for (const [index, { key }] of missing.entries()) {
        const unit = compiled[index] as SourceUnit;
        if (hasFailedPass(unit.diagnostics)) failed.set(key, unit);
        else this.#entries.set(key, { bytes: unit.bytes, unit: withOrigins(unit, key) });
      }
      this.#isSaved &&= missing.length === 0;
      return keyed.map(({ key, job }) => failed.get(key) ?? this.#use(key, job));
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
    const recent = entries.filter(([, { isInMainFile }]) => !isInMainFile);
    const dropped = this.#mainFileSize - (entries.length - recent.length);
    if (recent.length + dropped <= MOST_DRIFT * this.#mainFileSize) this.store.save("recent", pack(recent));
    else {
      this.store.save("units", pack(entries));
      this.store.save("recent", []);
      this.#mainFileSize = entries.length;
      for (const [, entry] of entries) entry.isInMainFile = true;
    }
    this.#isSaved = true;
  }

  #use(key: string, job: FileJob): SourceUnit {
    const entry = this.#entries.get(key) as Entry;
    this.#used.set(key, entry);
    entry.unit ??= withOrigins(
      decodeUnit(entry.bytes, () => job.bytes),
      key,
    );
    return entry.unit;
  }
}

function withOrigins(unit: SourceUnit, key: string): SourceUnit {
  unit.atoms.forEach(({ projections }, index) => {
    projections.origin = key + index;
  });
  return unit;
}

function pack(entries: [key: string, entry: Entry][]): Uint8Array[] {
  return entries.flatMap(([key, { bytes }]) => {
    const head = Buffer.alloc(HEAD_BYTES, key, "latin1");
    head.writeUInt32LE(bytes.length, KEY_BYTES);
    return [head, bytes];
  });
}

function* unpack(stored: Buffer = Buffer.alloc(0)): Generator<[key: string, bytes: Uint8Array]> {
  for (let at = 0; at < stored.length; ) {
    const end = at + HEAD_BYTES + stored.readUInt32LE(at + KEY_BYTES);
    yield [stored.toString("latin1", at, at + KEY_BYTES), stored.subarray(at + HEAD_BYTES, end)];
    at = end;
  }
}
