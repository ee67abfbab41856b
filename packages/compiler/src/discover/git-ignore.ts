import ignore, { type Ignore } from "ignore";
import { ancestors, pathBelow } from "./paths.ts";

/** Matches gitignore-style patterns, minding case on every system. */
export function patternMatcher(patterns: string | readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** The `.gitignore` files of a tree. As in git, the nearest file that speaks of a path decides. */
export class GitIgnore {
  readonly #byFolder = new Map<string, Ignore>();

  add(folder: string, patterns: string): void {
    this.#byFolder.set(folder, patternMatcher(patterns));
  }

  ignores(path: string, isFolder: boolean): boolean {
    const folders = [...ancestors(path)];
    for (const [index, folder] of folders.entries()) {
      const verdict = this.#byFolder.get(folder)?.test(pathBelow(folder, path) + (isFolder ? "/" : ""));
      if (verdict?.unignored && isFolder) this.#readmit(path, folders.slice(index + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  /** An outer file that names a folder would go on ignoring all that is in it, unless told of the exception. */
  #readmit(path: string, outerFolders: string[]): void {
    for (const folder of outerFolders) {
      this.#byFolder.get(folder)?.add(`!/${pathBelow(folder, path).replace(/[\\*?[\]]/g, "\\$&")}/`);
    }
  }
}
