import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { ParserName } from "../../api.ts";
import type { FileJob, FileSettings } from "../../compile-file.ts";

/** The jobs that all threads draw on. */
export interface Queue {
  jobs: FileJob[];
  settings: FileSettings;
  /** How many jobs all threads together have taken. */
  claimed: Int32Array;
}

export function* claimJobs({ jobs, claimed }: Queue): Generator<FileJob> {
  for (let job = jobs[Atomics.add(claimed, 0, 1)]; job; job = jobs[Atomics.add(claimed, 0, 1)]) yield job;
}

/** The source that pays for one more thread, which must first load and warm up its own code. */
const BYTES_PER_WORKER = { native: 2_000_000, remark: 300_000 };
const MAX_WORKERS = 7;
/** Exists in the bundle only. Run from source, or inside another bundle, a build keeps to one thread. */
const WORKER_URL = new URL("./worker.cjs", import.meta.url);

/** The threads that help to compile files. Each works through one queue and ends, and may fail or never start. */
export class Workers {
  #waiting: Worker[] = [];

  /** `wanted` overrides the number that the size of the sources calls for. */
  constructor(
    private readonly parser: ParserName,
    private readonly wanted?: number,
  ) {}

  /** Starts as many as this much source calls for, if they are not started yet. Returns how many there are. */
  prepareFor(bytes: number): number {
    const { parser, wanted } = this;
    const count =
      wanted ?? Math.min(Math.floor(bytes / BYTES_PER_WORKER[parser]), availableParallelism() - 1, MAX_WORKERS);
    const canStart = count > 0 && WORKER_URL.protocol === "file:" && existsSync(WORKER_URL);
    while (canStart && this.#waiting.length < count) {
      const worker = new Worker(WORKER_URL, { workerData: parser, execArgv: [] });
      const drop = (): void => {
        this.#waiting = this.#waiting.filter((other) => other !== worker);
      };
      this.#waiting.push(worker.on("error", () => {}).on("exit", drop));
      worker.unref();
    }
    return this.#waiting.length;
  }

  /** Sets the waiting threads to work. The caller ends them. */
  join(queue: Queue): Worker[] {
    for (const worker of this.#waiting) {
      worker.ref();
      worker.postMessage(queue);
    }
    return this.#waiting.splice(0);
  }

  /** Ends the threads that were given no work. */
  dismiss(): void {
    for (const worker of this.#waiting.splice(0)) void worker.terminate();
  }
}
