import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { errorCode, isSystemError } from "@skillpress/model/error";
import type { Artifact } from "../emit/artifact.ts";
import { foldersOf } from "./out-folder.ts";
import { startSecondThread } from "./second-thread.ts";
import { MODE, STAMP_LENGTH, stampOf } from "./stamp.ts";

/** A batch belongs to the thread that claims it. */
const [FREE, CLAIMED, FINISHED] = [0, 1, 2];
const BATCH = 64;
/** With fewer files, the work is done before another thread could start. */
const FILES_FOR_TWO_THREADS = 2000;
/** The second thread gets a copy of what it writes. */
const MOST_SHARED_BYTES = 15_000_000;

export interface CreationTask {
  out: string;
  /** The last rows only, for the second thread, which never gets to the first. */
  files: [path: string, artifact: Artifact][];
  firstRow: number;
  /** Each file's row is filled in once the file is whole. */
  stamps: Float64Array;
  batches: Int32Array;
}

/** Creates files and their folders, on two threads if there are many. Neither is still writing when it ends. */
export function createFiles(
  out: string,
  files: CreationTask["files"],
  stamps: Float64Array,
  keepAlive: () => void,
): void {
  const batches = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(files.length / BATCH)));
  const task: CreationTask = { out, files, firstRow: 0, stamps, batches };
  if (files.length >= FILES_FOR_TWO_THREADS) {
    const firstRow = startOfShare(files);
    startSecondThread({ create: { ...task, files: files.slice(firstRow), firstRow } });
  }
  const folders = new Set<string>();
  let batch = 0;
  try {
    for (; batch < batches.length; batch++) if (takeOver(batches, batch)) createBatch(task, batch, folders, keepAlive);
  } finally {
    while (++batch < batches.length) takeOver(batches, batch);
  }
}

/** The first row of the batches that the second thread may take: the later half, or as much of it as may be copied. */
function startOfShare(files: CreationTask["files"]): number {
  let row = files.length;
  for (let bytes = 0; row > files.length / 2; row--) {
    bytes += files[row - 1]?.[1].content.length ?? 0;
    if (bytes > MOST_SHARED_BYTES) break;
  }
  return BATCH * Math.ceil(row / BATCH);
}

/** The second thread's share. It hands back a batch that fails, so that the main thread meets the fault itself. */
export function createFromEnd(task: CreationTask): void {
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
  const { out, firstRow, stamps } = task;
  const start = batch * BATCH;
  const files = task.files.slice(start - firstRow, start - firstRow + BATCH);
  for (const folder of foldersOf(files.map(([path]) => path))) {
    if (!made.has(folder)) makeFolder(`${out}/${folder}`);
    made.add(folder);
  }
  files.forEach(([path, artifact], index) => {
    if (wasCreated(stamps, start + index)) return;
    keepAlive?.();
    createFile(`${out}/${path}`, artifact);
    stamps.set(stampOf(lstatSync(`${out}/${path}`)), (start + index) * STAMP_LENGTH);
  });
}

export function wasCreated(stamps: Float64Array, row: number): boolean {
  return stamps[row * STAMP_LENGTH + MODE] !== 0;
}

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Never replaces a file, and leaves no partial one. */
export function createFile(file: string, { content, executable }: Artifact): void {
  try {
    writeFileSync(file, content, { encoding: "utf8", flag: "wx", mode: executable ? 0o777 : 0o666 });
  } catch (error) {
    if (isSystemError(error) && error.syscall !== "open") rmSync(file, { force: true });
    throw error;
  }
}
