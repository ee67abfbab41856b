import { deserialize, serialize } from "node:v8";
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
}

/** A stored entry is its key in hex, the length of its bytes, and those bytes. */
const KEY_BYTES = 64;
const HEAD_BYTES = KEY_BYTES + 4;

/** Compiled files, by the hash of all that went into each. Later stages share them, and never change one. */
export class UnitCache {
  #entries = new Map<string, Entry>();
  #used = new Map<string, Entry>();
  #isSaved = true;

  constructor(private readonly store?: CacheStore) {
    const stored = store?.load("units") ?? Buffer.alloc(0);
    for (let at = 0; at < stored.length; ) {
      const end = at + HEAD_BYTES + stored.readUInt32LE(at + KEY_BYTES);
      this.#entries.set(stored.toString("latin1", at, at + KEY_BYTES), {
        bytes: stored.subarray(at + HEAD_BYTES, end),
      });
      at = end;
    }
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

  save(): void {
    if (this.#isSaved || !this.store) return;
    const parts = [...this.#entries].flatMap(([key, entry]) => {
      entry.bytes ??= serialize(entry.unit);
      const head = Buffer.alloc(HEAD_BYTES, key, "latin1");
      head.writeUInt32LE(entry.bytes.length, KEY_BYTES);
      return [head, entry.bytes];
    });
    this.store.save("units", parts);
    this.#isSaved = true;
  }

  #use(key: string): SourceUnit {
    const entry = this.#entries.get(key) as Entry;
    this.#used.set(key, entry);
    entry.unit ??= deserialize(entry.bytes as Uint8Array) as SourceUnit;
    return entry.unit;
  }
}
