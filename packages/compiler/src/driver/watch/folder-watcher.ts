import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import type { FileSystem } from "../../discover/file-system.ts";
import { childPath, folderOf, isWithin } from "../../discover/paths.ts";

/**
 * Watches the folders that a build looks into, and so none that is ignored. Node's recursive watching would take in
 * every file of node_modules and the build folder, and on Linux it loses track of files that are replaced.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly root: string,
    private readonly onEvent: (path: string) => void,
  ) {}

  /** The same file system, which starts to watch a folder before it looks there, so that no change falls in between. */
  watching(fileSystem: FileSystem): FileSystem {
    const inParent =
      <Answer>(ask: (path: string) => Answer) =>
      (path: string): Answer => {
        this.#watch(folderOf(path));
        return ask(path);
      };
    return {
      list: (folder) => {
        this.#watch(folder);
        return fileSystem.list(folder);
      },
      follow: inParent(fileSystem.follow),
      stat: inParent(fileSystem.stat),
      read: inParent(fileSystem.read),
      ignored: fileSystem.ignored,
    };
  }

  /** Stops watching a folder and all below it, until they are next looked into. */
  forget(top = ""): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isWithin(top, folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
  }

  #watch(folder: string): void {
    if (this.#watchers.has(folder)) return;
    try {
      const watcher = watch(join(this.root, folder), (event, name) => {
        const path = name ? childPath(folder, name) : folder;
        // A watcher stays with a folder that is moved or deleted, and would miss the one that takes its name.
        if (event === "rename" && this.#watchers.has(path)) this.forget(path);
        this.onEvent(path);
      });
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.forget(folder)),
      );
    } catch {
      // The folder is gone, or the system has no watchers left. Polling covers both.
    }
  }
}
