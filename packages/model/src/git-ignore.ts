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
    if (this.#byFolder.size === 0) return false;
    const folders = this.#holders(path);
    for (let index = 0; index < folders.length; index++) {
      const folder = folders[index] as string;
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

  /** The folders above a path that have patterns, nearest first. The root is the empty path. */
  #holders(path: string): string[] {
    const folders: string[] = [];
    for (let end = path.length; end > 0; ) {
      end = Math.max(0, path.lastIndexOf("/", end - 1));
      if (this.#byFolder.has(path.slice(0, end))) folders.push(path.slice(0, end));
    }
    return folders;
  }
}

function below(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}
