import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { isSystemError } from "@skillpress/model/error";
import { isContainedPath, JOURNAL_FILE } from "@skillpress/model/layout";
import type { Artifacts } from "../../emit/artifact.ts";
import { secondThread } from "../threads/second-thread.ts";
import { Creation, FILES_FOR_TWO_THREADS } from "./create-files.ts";
import { type Lock, lockFolder } from "./lock.ts";
import { foldersOf, OutFolder, removeIfEmpty } from "./out-folder.ts";
import { clearStaging, putJournal } from "./staging.ts";

/**
 * The atoms' many small files of a first build, which the second thread writes while the indexes are being made. The
 * folder was empty, so nothing can clash, and nothing is lost if the build then fails. It holds the lock.
 */
export class EarlyWrite {
  /** Nothing, unless the files are many and the folder is empty. Any fault is left for the write itself to report. */
  static begin(out: string, files: Artifacts): EarlyWrite | undefined {
    if (files.size < FILES_FOR_TWO_THREADS || !secondThread()) return undefined;
    const folder = new OutFolder(out);
    let lock: Lock | undefined;
    try {
      const isNew = !existsSync(out);
      if (!isNew && readdirSync(out).length > 0) return undefined;
      const paths = [...files.keys()];
      if (!paths.every(isContainedPath)) return undefined;
      mkdirSync(out, { recursive: true });
      lock = lockFolder(out);
      // The one entry is the lock's own.
      if (readdirSync(out).length === 1) {
        putJournal(folder, paths);
        return new EarlyWrite(folder, lock, new Creation(out, [...files]), isNew);
      }
    } catch (error) {
      if (!isSystemError(error)) throw error;
    }
    lock?.release();
    return undefined;
  }

  private constructor(
    private readonly folder: OutFolder,
    readonly lock: Lock,
    readonly creation: Creation,
    private readonly isNewFolder: boolean,
  ) {}

  /** Leaves the folder as it was found, unless it has become another build's. */
  abandon(): void {
    const { folder, lock, creation } = this;
    creation.stop();
    if (!lock.isHeld()) return;
    creation.undo();
    for (const path of [...foldersOf(creation.paths)].reverse()) removeIfEmpty(folder.locate(path));
    clearStaging(folder);
    // Besides the lock. If more is left, the next build needs the journal to know it for ours.
    if (readdirSync(folder.root).length === 2) rmSync(folder.locate(JOURNAL_FILE), { force: true });
    lock.release();
    if (this.isNewFolder) removeIfEmpty(folder.root);
  }
}
