import { lstatSync, readFileSync, rmdirSync, type Stats } from "node:fs";
import { errorCode } from "@skillpress/model/error";

/** The build folder as it was before any write. It never looks through a link. */
export class OutFolder {
  readonly #parents = new Map<string, Stats | undefined>();

  constructor(readonly root: string) {}

  locate(path: string): string {
    return `${this.root}/${path}`;
  }

  /** Costs no system call under a folder that is missing, which is all of a first build. */
  stat(path: string): Stats | undefined {
    const parent = parentOf(path);
    if (parent && !this.statParent(parent)?.isDirectory()) return undefined;
    return lstatSync(this.locate(path), { throwIfNoEntry: false });
  }

  statParent(folder: string): Stats | undefined {
    if (!this.#parents.has(folder)) this.#parents.set(folder, this.stat(folder));
    return this.#parents.get(folder);
  }

  readText(path: string): string | undefined {
    return this.stat(path)?.isFile() ? readFileSync(this.locate(path), "utf8") : undefined;
  }

  /** True of two spellings of one name, where the file system ignores case. */
  isSameFile(a: string, b: string): boolean {
    const inode = (path: string): bigint => lstatSync(this.locate(path), { bigint: true }).ino;
    return a === b || inode(a) === inode(b);
  }
}

/** Empty at the top level. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Every folder that these paths are in, each before its own subfolders. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    const unseen: string[] = [];
    for (let folder = parentOf(path); folder && !folders.has(folder); folder = parentOf(folder)) unseen.push(folder);
    for (const folder of unseen.reverse()) folders.add(folder);
  }
  return folders;
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!["ENOTEMPTY", "EEXIST", "ENOENT", "ENAMETOOLONG", "EBUSY"].includes(errorCode(error) ?? "")) throw error;
  }
}
