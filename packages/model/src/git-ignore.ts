import ignore, { type Ignore } from "ignore";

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
    const folders = holders(path);
    for (const [index, folder] of folders.entries()) {
      const verdict = this.#byFolder.get(folder)?.test(below(folder, path) + (isFolder ? "/" : ""));
      if (verdict?.unignored && isFolder) this.#readmit(path, folders.slice(index + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  /** An outer file that names a folder would go on ignoring all that is in it, unless told of the exception. */
  #readmit(path: string, outerFolders: string[]): void {
    for (const folder of outerFolders) {
      this.#byFolder.get(folder)?.add(`!/${below(folder, path).replace(/[\\*?[\]]/g, "\\$&")}/`);
    }
  }
}

/** Nearest first, and last the root, which is the empty path. */
function holders(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, depth) => parts.slice(0, depth).join("/")).reverse();
}

function below(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}
