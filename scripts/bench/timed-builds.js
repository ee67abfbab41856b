import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { LIB } from "../project.js";
import { measure } from "./measure.js";

const PAUSE_BETWEEN_SAVES_MS = 500;
const WATCH_TIMEOUT_MS = 600_000;

/** Timed builds of one repo, each of which throws unless it did its job. Rebuilds follow the latest cold build. */
export class TimedBuilds {
  #scratch;
  #out;
  #env;
  #edits = 0;
  /** The latest cold build's summary and manifest. */
  summary;
  manifest;

  constructor(root, scratch) {
    this.root = root;
    this.#scratch = scratch;
  }

  /** Into a new folder, with a new cache. */
  cold() {
    const folder = mkdtempSync(join(this.#scratch, "build-"));
    this.#out = join(folder, "dist");
    this.#env = { ...process.env, SKILLPRESS_CACHE_DIR: join(folder, "cache") };
    const sample = this.#build();
    this.summary = JSON.parse(sample.stdout).summary;
    this.manifest = JSON.parse(readFileSync(join(this.#out, "manifest.json"), "utf8"));
    assert(this.manifest.atoms.length > 0, "The cold build made no atoms.");
    assert(readdirSync(join(folder, "cache")).length > 0, "The cold build wrote no cache.");
    return sample;
  }

  unchanged() {
    const sample = this.#build();
    assert.equal(JSON.parse(sample.stdout).files.written, 0, "A rebuild with no change wrote files.");
    return sample;
  }

  edited() {
    const { assertBuilt } = this.#edit();
    const sample = this.#build();
    assertBuilt();
    return sample;
  }

  /** One sample for each save in one session, from the write to the line that reports it. */
  async watched(saves) {
    const child = spawn(process.execPath, [...this.#args(), "--watch"], {
      env: this.#env,
      stdio: ["ignore", "pipe", "ignore"],
      timeout: WATCH_TIMEOUT_MS,
    });
    const closed = once(child, "close");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const nextBuild = async () => {
      const { done, value } = await lines.next();
      assert(!done, "The watch session ended early.");
      return JSON.parse(value);
    };
    try {
      await nextBuild();
      const samples = [];
      while (samples.length < saves) {
        await sleep(PAUSE_BETWEEN_SAVES_MS);
        const { path, savedAt, assertBuilt } = this.#edit();
        let build = await nextBuild();
        while (build.ok && !build.changed.includes(path)) build = await nextBuild();
        samples.push({ seconds: (performance.now() - savedAt) / 1000 });
        assertBuilt();
      }
      return samples;
    } finally {
      child.kill("SIGINT");
      await closed;
    }
  }

  #args() {
    return [join(LIB, "cli.js"), "build", this.root, "--out", this.#out, "--json"];
  }

  #build() {
    return measure(this.#args(), { env: this.#env });
  }

  /** Adds a new paragraph to another file each time. A prime stride spreads the files over the repo. */
  #edit() {
    const files = this.manifest.atoms.filter(({ role }) => role !== "section");
    const { source, projection } = files[(++this.#edits * 7919) % files.length];
    const paragraph = `Benchmark edit ${this.#edits} adds this sentence.`;
    const savedAt = performance.now();
    appendFileSync(join(this.root, source.path), `\n${paragraph}\n`);
    const assertBuilt = () => {
      const full = readFileSync(join(this.#out, projection.full), "utf8");
      assert(full.includes(paragraph), `The edit to ${source.path} did not reach the build.`);
    };
    return { path: source.path, savedAt, assertBuilt };
  }
}
