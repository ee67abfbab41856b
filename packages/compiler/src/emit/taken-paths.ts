import { foldCase } from "@skillpress/model/ids";
import { ancestors } from "../discover/paths.ts";

/** The paths of a build's files. Case is ignored, since a build must fit on a file system that does. */
export class TakenPaths {
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    const folded = foldCase(path);
    this.#files.add(folded);
    for (const folder of ancestors(folded)) this.#folders.add(folder);
  }

  /** Whether a file or folder is at the path, or a file is where it needs a folder. */
  blocks(path: string): boolean {
    const folded = foldCase(path);
    return this.#folders.has(folded) || [folded, ...ancestors(folded)].some((each) => this.#files.has(each));
  }
}
