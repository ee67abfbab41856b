import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** Its garbage is short-lived, and memory that is used again is much quicker than new. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 6 };

/** It serves every build of the process, and never keeps the process alive. */
let thread: Worker | undefined;

/**
 * The thread that takes on long runs of system calls and the search index, started if need be. The caller does
 * whatever it has not, so it may fail or never start.
 */
export function secondThread(): Pick<Worker, "postMessage"> | undefined {
  if (thread) return thread;
  // It exists in the bundle only.
  const url = import.meta.url && new URL("./helper-worker.cjs", import.meta.url);
  if (availableParallelism() < 2 || !url || url.protocol !== "file:" || !existsSync(url)) return undefined;
  thread = new Worker(url, { execArgv: [], resourceLimits: SMALL_NURSERY }).on("error", () => {});
  thread.on("exit", () => {
    thread = undefined;
  });
  thread.unref();
  return thread;
}
