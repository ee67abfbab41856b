import type { CacheStore } from "./store.ts";

/** What passes worked out after linking, by keys that stand for all that went into each. Nothing changes a result. */
export class ResultCache {
  #results: Map<string, unknown>;
  #used = new Map<string, unknown>();
  #isSaved = true;

  constructor(private readonly store?: CacheStore) {
    this.#results = new Map(JSON.parse(store?.load("results")?.toString() ?? "[]"));
  }

  recall<Result>(key: string, work: () => Result): Result {
    if (!this.#results.has(key)) {
      this.#results.set(key, work());
      this.#isSaved = false;
    }
    const result = this.#results.get(key) as Result;
    this.#used.set(key, result);
    return result;
  }

  /** Drops what the build that has just ended did not use. */
  sweep(): void {
    this.#isSaved &&= this.#used.size === this.#results.size;
    [this.#results, this.#used] = [this.#used, new Map()];
  }

  save(): void {
    if (!this.#isSaved) this.store?.save("results", [Buffer.from(JSON.stringify([...this.#results]))]);
    this.#isSaved = true;
  }
}
