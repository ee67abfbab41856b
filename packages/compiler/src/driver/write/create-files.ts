import { rmSync } from "node:fs";
import type { Artifact } from "../../emit/artifact.ts";
import { type ByteRuns, bytesAt, bytesToCopy, toByteRuns } from "../threads/byte-runs.ts";
import { secondThread } from "../threads/second-thread.ts";
import { type FileStat, MODE, STAT_LENGTH, statAt, statTable, toFileStat } from "./file-stat.ts";
import { createFile, makeFolder } from "./new-file.ts";
import { foldersOf } from "./out-folder.ts";

/** A batch belongs to the thread that claims it. */
const [FREE, CLAIMED, FINISHED] = [0, 1, 2];
const BATCH = 64;
/** With fewer files, the work is done before another thread could start. */
export const FILES_FOR_TWO_THREADS = 2000;
/** The second thread may start first, so it may need more than half. What is not in shared memory is copied for it. */
const MOST_SHARED = { copiedBytes: 100_000_000, shareOfFiles: 0.85 };

export type FileToWrite = [path: string, artifact: Artifact];

interface CreationTask {
  out: string;
  /** The last rows only, for the second thread, which never gets to the first. */
  files: FileToWrite[];
  firstRow: number;
  /** Each file's row is filled in once the file is whole. */
  stats: Float64Array;
  batches: Int32Array;
}

export interface SharedCreation extends Omit<CreationTask, "files"> {
  /** Joined by NUL, since one string crosses to a thread much faster than many. */
  paths: string;
  contents: ByteRuns;
  executable: Uint8Array;
}

/** Files and their folders being created, on two threads if there are many. */
export class Creation {
  readonly #task: CreationTask;

  /** Sets the second thread to work. */
  constructor(out: string, files: FileToWrite[]) {
    const batches = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(files.length / BATCH)));
    this.#task = { out, files, firstRow: 0, stats: statTable(files.length), batches };
    const thread = files.length >= FILES_FOR_TWO_THREADS ? secondThread() : undefined;
    if (!thread) return;
    const create = shareOf(this.#task);
    thread.postMessage({ create }, [create.contents.copies]);
  }

  get paths(): string[] {
    return this.#task.files.map((file) => file[0]);
  }

  /** Creates what the second thread has not. Neither is still writing when it ends. */
  finish(keepAlive: () => void): void {
    const task = this.#task;
    const folders = new Set<string>();
    try {
      for (let batch = 0; batch < task.batches.length; batch++) {
        if (takeOver(task.batches, batch)) createBatch(task, batch, folders, keepAlive);
      }
    } finally {
      this.stop();
    }
  }

  /** Waits until the second thread has stopped. */
  stop(): void {
    const { batches } = this.#task;
    for (let batch = 0; batch < batches.length; batch++) takeOver(batches, batch);
  }

  /** Removes the files that were created, but not their folders. */
  undo(): void {
    const { out, files, stats } = this.#task;
    files.forEach((file, row) => void (wasCreated(stats, row) && rmSync(`${out}/${file[0]}`, { force: true })));
  }

  addStats(byPath: Map<string, FileStat>): void {
    const { files, stats } = this.#task;
    files.forEach((file, row) => void byPath.set(file[0], statAt(stats, row)));
  }
}

/** The last batches, as many as may be copied. */
function shareOf({ files, ...task }: CreationTask): SharedCreation {
  let row = files.length;
  for (let bytes = 0; row > files.length * (1 - MOST_SHARED.shareOfFiles); row--) {
    bytes += bytesToCopy((files[row - 1] as FileToWrite)[1].content);
    if (bytes > MOST_SHARED.copiedBytes) break;
  }
  const firstRow = BATCH * Math.ceil(row / BATCH);
  const share = files.slice(firstRow);
  return {
    ...task,
    firstRow,
    paths: share.map((file) => file[0]).join("\0"),
    contents: toByteRuns(share.map((file) => file[1].content)),
    executable: new Uint8Array(share.map((file) => Number(file[1].executable === true))),
  };
}

/** The second thread's share. It hands back a batch that fails, so that the main thread meets the fault itself. */
export function createFromEnd({ paths, contents, executable, ...shared }: SharedCreation): void {
  const files = paths
    .split("\0")
    .map((path, row): FileToWrite => [path, { content: bytesAt(contents, row), executable: executable[row] === 1 }]);
  const task = { ...shared, files };
  const { batches, firstRow } = task;
  const folders = new Set<string>();
  for (let batch = batches.length - 1; batch * BATCH >= firstRow; batch--) {
    if (Atomics.compareExchange(batches, batch, FREE, CLAIMED) !== FREE) return;
    let state = FREE;
    try {
      createBatch(task, batch, folders);
      state = FINISHED;
    } finally {
      Atomics.store(batches, batch, state);
      Atomics.notify(batches, batch);
    }
  }
}

/** Waits for a batch that the second thread is on. False if that thread has done it. */
function takeOver(batches: Int32Array, batch: number): boolean {
  for (;;) {
    const state = Atomics.compareExchange(batches, batch, FREE, FINISHED);
    if (state !== CLAIMED) return state === FREE;
    Atomics.wait(batches, batch, CLAIMED);
  }
}

/** `made` holds the folders that this thread knows to be there. */
function createBatch(task: CreationTask, batch: number, made: Set<string>, keepAlive?: () => void): void {
  const { out, firstRow, stats } = task;
  const start = batch * BATCH;
  const files = task.files.slice(start - firstRow, start - firstRow + BATCH);
  for (const folder of foldersOf(files.map(([path]) => path))) {
    if (!made.has(folder)) makeFolder(`${out}/${folder}`);
    made.add(folder);
  }
  files.forEach(([path, artifact], index) => {
    if (wasCreated(stats, start + index)) return;
    keepAlive?.();
    stats.set(toFileStat(createFile(`${out}/${path}`, artifact)), (start + index) * STAT_LENGTH);
  });
}

function wasCreated(stats: Float64Array, row: number): boolean {
  return stats[row * STAT_LENGTH + MODE] !== 0;
}
