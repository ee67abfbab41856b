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
    for (const folder of ancestors(path)) {
      const verdict = this.#byFolder.get(folder)?.test(pathBelow(folder, path) + (isFolder ? "/" : ""));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }
}
