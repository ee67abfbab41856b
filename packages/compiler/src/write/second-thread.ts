import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { CreationTask } from "./create-files.ts";
import type { InspectionTask } from "./inspection.ts";

export type DiskTask = { inspect: InspectionTask } | { create: CreationTask };

/** Shares out a long run of system calls. The caller does whatever this thread has not, so it may fail or never start. */
export function startSecondThread(task: DiskTask): void {
  // It exists in the bundle only.
  const url = import.meta.url && new URL("./disk-worker.js", import.meta.url);
  if (availableParallelism() < 2 || !url || url.protocol !== "file:" || !existsSync(url)) return;
  new Worker(url, { workerData: task, execArgv: [] }).on("error", () => {}).unref();
}
