import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { sum } from "@skillpress/model/collections";
import type { ParserName } from "./api.ts";
import { compileFile, type FileJob, type FileSettings } from "./compile-file.ts";
import type { SourceUnit } from "./lower/unit.ts";
import type { MarkdownProcessor } from "./parse/processor.ts";

export interface WorkerInput {
  jobs: FileJob[];
  settings: FileSettings;
  parser: ParserName;
  /** How many jobs all threads together have taken. */
  claimed: Int32Array;
}

interface CompileFilesOptions {
  settings: FileSettings;
  parser: ParserName;
  processor: MarkdownProcessor;
  workers?: number;
  onProgress?: (done: number, total: number) => void;
}

/** The source that pays for one more thread, which must first load and warm up its own code. */
const BYTES_PER_WORKER = { native: 2_000_000, remark: 300_000 };
const MAX_WORKERS = 7;
/** Exists in the bundle only. Run from source, or inside another bundle, a build keeps to one thread. */
const WORKER_URL = new URL("./worker.js", import.meta.url);

export function* claimJobs(jobs: readonly FileJob[], claimed: Int32Array): Generator<FileJob> {
  for (let job = jobs[Atomics.add(claimed, 0, 1)]; job; job = jobs[Atomics.add(claimed, 0, 1)]) yield job;
}

/**
 * Compiles files on this thread and any workers, which all draw on one queue, so none waits for another to start.
 * The result is in the order of the jobs, whichever thread did what.
 */
export async function compileFiles(given: readonly FileJob[], options: CompileFilesOptions): Promise<SourceUnit[]> {
  const { settings, parser, processor, onProgress } = options;
  const units = new Map<string, SourceUnit>();
  const finish = (unit: SourceUnit): void => {
    units.set(unit.path, unit);
    onProgress?.(units.size, given.length);
  };
  const count = workerCount(given, options);
  // Largest first, so that no thread starts a long file last.
  const jobs = count > 0 ? shareBytes(given).sort((a, b) => b.bytes.length - a.bytes.length) : [...given];
  const input: WorkerInput = { jobs, settings, parser, claimed: new Int32Array(new SharedArrayBuffer(4)) };
  const workers = Array.from({ length: count }, () => new Worker(WORKER_URL, { workerData: input, execArgv: [] }));
  const settled = new Promise<void>((resolve) => {
    let running = count;
    for (const worker of workers) {
      worker.on("message", (unit: SourceUnit) => {
        finish(unit);
        if (units.size === jobs.length) resolve();
      });
      // What a failed worker left undone is compiled below, where the failure recurs in the open if it is real.
      worker.on("error", () => {}).on("exit", () => --running === 0 && resolve());
    }
  });
  try {
    for (const job of claimJobs(jobs, input.claimed)) {
      finish(await compileFile(job, settings, processor));
      // Taking in the workers' results costs time too. Left to the end, it would be spent while they stand idle.
      if (count > 0) await setImmediate();
    }
    if (units.size < jobs.length) await settled;
  } finally {
    for (const worker of workers) void worker.terminate();
  }
  for (const job of given) if (!units.has(job.path)) finish(await compileFile(job, settings, processor));
  return given.map(({ path }) => units.get(path) as SourceUnit);
}

function workerCount(jobs: readonly FileJob[], { workers, parser }: CompileFilesOptions): number {
  if (jobs.length < 2 || WORKER_URL.protocol !== "file:" || !existsSync(WORKER_URL)) return 0;
  const bytes = sum(jobs, (job) => (job.role === "other" ? 0 : job.bytes.length));
  return workers ?? Math.min(Math.floor(bytes / BYTES_PER_WORKER[parser]), availableParallelism() - 1, MAX_WORKERS);
}

/** Moves the sources into shared memory, so that each worker does not get a copy of the whole corpus. */
function shareBytes(jobs: readonly FileJob[]): FileJob[] {
  const shared = new Uint8Array(new SharedArrayBuffer(sum(jobs, ({ bytes }) => bytes.length)));
  let end = 0;
  return jobs.map((job) => {
    shared.set(job.bytes, end);
    end += job.bytes.length;
    return { ...job, bytes: shared.subarray(end - job.bytes.length, end) };
  });
}
