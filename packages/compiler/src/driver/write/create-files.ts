import { rmSync } from "node:fs";
import { sum } from "@skillpress/model/collections";
import { type Artifact, FileInParts } from "../../emit/artifact.ts";
import { type ByteRuns, bytesAt, bytesToCopy, toByteRuns } from "../threads/byte-runs.ts";
import { secondThread } from "../threads/second-thread.ts";
import { type FileStat, MODE, STAT_LENGTH, statAt, statTable, toFileStat } from "./file-stat.ts";
import { joinPaths, splitPaths } from "./joined-paths.ts";
import { createFile, makeFolder } from "./new-file.ts";
import { foldersOf } from "./out-folder.ts";

/** A batch belongs to the thread that claims it. */
const [FREE, CLAIMED, FINISHED] = [0, 1, 2];
const BATCH = 64;
/** With fewer files, the work is done before another thread could start. */
export const FILES_FOR_TWO_THREADS = 2000;
/** The second thread may start first, so it may need more than half. What is not in shared memory is copied for it. */
const MOST_SHARED = { copiedBytes: 100_000_000, copiedOfOneFile: 4_000_000, shareOfFiles: 0.85 };

export type FileToWrite = [path: string, artifact: Artifact];

interface Progress {
  out: string;
  /** Each file's row is filled in once the file is whole. */
  stats: Float64Array;
  batches: Int32Array;
}

/** The last rows only, since the second thread never gets to the first. */
export interface SharedCreation extends Progress {
  firstRow: number;
  paths: Uint8Array;
  /** The parts of all the files, and where each file's end. */
  parts: ByteRuns;
  ends: Uint32Array;
  executable: Uint8Array;
}

interface CreationTask extends Progress {
  files: FileToWrite[];
}

/** Files and their folders being created, on two threads if there are many. */
export class Creation {
  readonly #task: CreationTask;

  /** Sets the second thread to work. */
  constructor(out: string, files: FileToWrite[]) {
    const batches = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(files.length / BATCH)));
    this.#task = { out, files, stats: statTable(files.length), batches };
    const thread = files.length >= FILES_FOR_TWO_THREADS ? secondThread() : undefined;
    if (!thread) return;
    const create = shareOf(this.#task);
    thread.postMessage({ create }, [create.parts.copies]);
  }

  get size(): number {
    return this.#task.files.length;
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
        if (!takeOver(task.batches, batch)) continue;
        createBatch(task, batch, task.files.slice(batch * BATCH, (batch + 1) * BATCH), folders, keepAlive);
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

  forEachStat(take: (stat: FileStat, row: number, path: string) => void): void {
    const { files, stats } = this.#task;
    files.forEach((file, row) => void take(statAt(stats, row), row, file[0]));
  }
}

/** The last batches, as many as may be copied. */
function shareOf({ files, ...progress }: CreationTask): SharedCreation {
  const contents: (readonly Artifact["content"][])[] = [];
  for (let copied = 0; contents.length < MOST_SHARED.shareOfFiles * files.length; ) {
    const [, artifact] = files[files.length - 1 - contents.length] as FileToWrite;
    const parts = artifact.parts ?? [artifact.content];
    const bytes = sum(parts, bytesToCopy);
    copied += bytes;
    if (copied > MOST_SHARED.copiedBytes || bytes > MOST_SHARED.copiedOfOneFile) break;
    contents.push(parts);
  }
  const firstRow = BATCH * Math.ceil((files.length - contents.length) / BATCH);
  const share = files.slice(firstRow);
  const parts: Artifact["content"][] = [];
  const ends = new Uint32Array(share.length);
  for (let row = 0; row < share.length; row++) {
    for (const part of contents[share.length - 1 - row] ?? []) parts.push(part);
    ends[row] = parts.length;
  }
  return {
    ...progress,
    firstRow,
    paths: joinPaths(share.map((file) => file[0])),
    parts: toByteRuns(parts),
    ends,
    executable: new Uint8Array(share.map((file) => Number(file[1].executable === true))),
  };
}

/** The second thread's share. It hands back a batch that fails, so that the main thread meets the fault itself. */
export function createFromEnd(task: SharedCreation): void {
  const { batches, firstRow, ends, executable } = task;
  const paths = splitPaths(task.paths);
  const filesIn = (batch: number): FileToWrite[] => {
    const start = batch * BATCH - firstRow;
    return paths.slice(start, start + BATCH).map((path, index) => {
      const row = start + index;
      const parts: Uint8Array[] = [];
      for (let part = ends[row - 1] ?? 0; part < (ends[row] as number); part++) parts.push(bytesAt(task.parts, part));
      return [path, new FileInParts(parts, undefined, executable[row] === 1)];
    });
  };
  const folders = new Set<string>();
  for (let batch = batches.length - 1; batch * BATCH >= firstRow; batch--) {
    if (Atomics.compareExchange(batches, batch, FREE, CLAIMED) !== FREE) return;
    let state = FREE;
    try {
      createBatch(task, batch, filesIn(batch), folders);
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
function createBatch(
  { out, stats }: Progress,
  batch: number,
  files: FileToWrite[],
  made: Set<string>,
  keepAlive?: () => void,
): void {
  const start = batch * BATCH;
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
