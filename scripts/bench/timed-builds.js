import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { LIB } from "../project.js";
import { measure, settleDisk } from "./measure.js";

const { openBuild } = await import(pathToFileURL(join(LIB, "runtime.js")).href);

const PAUSE_BETWEEN_SAVES_MS = 500;
const QUERY = "add retries and timeouts to an http client";
const WATCH_TIMEOUT_MS = 600_000;

/** Timed builds of one repo, each of which throws unless it did its job. Rebuilds follow the latest cold build. */
export class TimedBuilds {
  #scratch;
  #out;
  #env;
  #edits = 0;
  #manifest;
  /** The latest cold build's. */
  summary;

  constructor(root, scratch, layout = "prime") {
    this.root = root;
    this.#scratch = scratch;
    this.layout = layout;
  }

  get manifest() {
    this.#manifest ??= openBuild(this.#out).manifest;
    return this.#manifest;
  }

  /** Into a new folder, with a new cache. */
  cold() {
    const folder = mkdtempSync(join(this.#scratch, "build-"));
    this.#out = join(folder, "dist");
    this.#env = { ...process.env, SKILLPRESS_CACHE_DIR: join(folder, "cache") };
    settleDisk();
    const sample = this.#build();
    this.summary = JSON.parse(sample.stdout).summary;
    assert(this.summary.atoms > 0, "The cold build made no atoms.");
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

  /** A new reference beside a skill, which no build can link without the rest. */
  added() {
    const { source } = this.#nextFile(({ role }) => role === "skill");
    writeFileSync(join(this.root, dirname(source.path), `added-${this.#edits}.md`), "# Added\n\nA new file.\n");
    const before = this.summary.files_compiled;
    const sample = this.#build();
    this.summary = JSON.parse(sample.stdout).summary;
    assert.equal(this.summary.files_compiled, before + 1, "The new file did not reach the build.");
    return sample;
  }

  /** From starting the command to its answer. */
  firstAnswer() {
    const sample = measure([join(LIB, "cli.js"), "resolve", "--dir", this.#out, "--query", QUERY, "--json"]);
    assert(JSON.parse(sample.stdout).atoms.length > 0, "The query loaded nothing.");
    return sample;
  }

  /** The size of each file of the build outside `sources/`. */
  sizes() {
    const paths = readdirSync(this.#out, { recursive: true }).filter((path) => !path.startsWith(`sources${sep}`));
    return paths.map((path) => statSync(join(this.#out, path))).flatMap((stats) => (stats.isFile() ? stats.size : []));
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
    return [join(LIB, "cli.js"), "build", this.root, "--out", this.#out, "--layout", this.layout, "--json"];
  }

  #build() {
    return measure(this.#args(), { env: this.#env });
  }

  /** Another each time. A prime stride spreads them over the repo. */
  #nextFile(isWanted) {
    const files = this.manifest.atoms.filter(isWanted);
    return files[(++this.#edits * 7919) % files.length];
  }

  /** Adds a new paragraph to a file. */
  #edit() {
    const { id, source } = this.#nextFile(({ role }) => role !== "section");
    const paragraph = `Benchmark edit ${this.#edits} adds this sentence.`;
    const savedAt = performance.now();
    appendFileSync(join(this.root, source.path), `\n${paragraph}\n`);
    const assertBuilt = () => {
      const full = measure([join(LIB, "cli.js"), "show", id, "--level", "full", "--dir", this.#out]).stdout;
      assert(full.includes(paragraph), `The edit to ${source.path} did not reach the build.`);
    };
    return { path: source.path, savedAt, assertBuilt };
  }
}
