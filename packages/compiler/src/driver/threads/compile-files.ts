import { setImmediate } from "node:timers/promises";
import { sum } from "@skillpress/model/collections";
import type { CompileOptions } from "../../api.ts";
import { compileFile, type FileJob, type FileSettings } from "../../compile-file.ts";
import type { SourceUnit } from "../../lower/unit.ts";
import type { MarkdownProcessor } from "../../parse/processor.ts";
import type { BuiltInPass } from "../../passes/built-in-pass.ts";
import { decodeUnit, encodeUnit } from "../unit-bytes.ts";
import { toShared } from "./shared-memory.ts";
import { claimJobs, type Queue, type Workers } from "./workers.ts";

interface CompileFilesOptions {
  settings: FileSettings;
  processor: MarkdownProcessor;
  /** Workers have only the built-in ones. */
  passes: readonly BuiltInPass[];
  workers: Workers;
  onProgress?: CompileOptions["onProgress"];
}

/**
 * Compiles files on this thread and any workers, which all draw on one queue, so none waits for another to start.
 * The result is in the order of the jobs, whichever thread did what.
 */
export async function compileFiles(given: readonly FileJob[], options: CompileFilesOptions): Promise<SourceUnit[]> {
  const { settings, processor, passes, workers, onProgress } = options;
  const units = new Map<string, SourceUnit>();
  const finish = (packed: Uint8Array): void => {
    const unit = decodeUnit(packed, (path) => sources.get(path) as Uint8Array);
    units.set(unit.path, unit);
    onProgress?.({ stage: "parse", done: units.size, total: given.length });
  };
  const compileHere = async (job: FileJob): Promise<void> =>
    finish(encodeUnit(await compileFile(job, settings, processor, passes), job.bytes));

  if (given.length > 0) onProgress?.({ stage: "parse", done: 0, total: given.length });
  const bytes = sum(given, (job) => (job.role === "other" ? 0 : job.bytes.length));
  const isShared = given.length > 1 && workers.prepareFor(bytes) > 0;
  // Largest first, so that no thread starts a long file last.
  const jobs = isShared ? shareBytes(given).sort((a, b) => b.bytes.length - a.bytes.length) : [...given];
  const sources = new Map(jobs.map(({ path, bytes }) => [path, bytes]));
  const queue: Queue = { jobs, settings, claimed: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = isShared ? workers.join(queue) : [];
  const settled = new Promise<void>((resolve) => {
    let running = threads.length;
    for (const thread of threads) {
      thread.on("message", (packed: Uint8Array) => {
        finish(packed);
        if (units.size === jobs.length) resolve();
      });
      thread.on("exit", () => --running === 0 && resolve());
    }
  });
  try {
    for (const job of claimJobs(queue)) {
      await compileHere(job);
      // Taking in the workers' results costs time too. Left to the end, it would be spent while they stand idle.
      if (isShared) await setImmediate();
    }
    if (units.size < jobs.length) await settled;
  } finally {
    for (const thread of threads) void thread.terminate();
  }
  // What a failed worker left undone is compiled here, where the failure recurs in the open if it is real.
  for (const job of given) if (!units.has(job.path)) await compileHere(job);
  return given.map(({ path }) => units.get(path) as SourceUnit);
}

/** So that each worker does not get a copy of the whole corpus. */
function shareBytes(jobs: readonly FileJob[]): FileJob[] {
  return jobs.map((job) => ({ ...job, bytes: toShared(job.bytes) }));
}
