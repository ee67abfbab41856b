import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";

/** Its garbage is short-lived, and memory that is used again is much quicker than new. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 6 };

/** It serves every build of the process, and never keeps the process alive. */
let thread: Worker | undefined;

/**
 * The thread that takes on long runs of system calls, the search index and the shards, started if need be. The caller does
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

export type Answers = Pick<MessagePort, "postMessage">;

/** Gives the thread a task, and the memory in `moved`. No answer comes if the thread fails. */
export function ask<Answer>(
  helper: Pick<Worker, "postMessage">,
  task: object,
  moved: ArrayBuffer[],
): Promise<Answer | undefined> {
  const { port1, port2: answers } = new MessageChannel();
  helper.postMessage({ ...task, answers }, [answers, ...moved]);
  // A thread that ends takes its ports with it.
  return new Promise((resolve) => port1.once("message", resolve).once("close", () => resolve(undefined)));
}
