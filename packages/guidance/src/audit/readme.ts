import { posix } from "node:path";
import { folderOf } from "@skillpress/compiler/repo";
import type { CheckedFile, Repo } from "@skillpress/rules/repo";

const NAMES = ["README.md", "readme.md", "Readme.md", "README.MD", "README.zh-CN.md", "README_CN.md", "README.en.md"];

/** The README beside a skill, or with `orAbove` the nearest one in the folders that hold it. */
export function readmeOf({ path }: CheckedFile, { files }: Repo, orAbove: boolean): CheckedFile | undefined {
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const found = NAMES.map((name) => files.get(posix.join(folder, name))).find(Boolean);
    if (found || !orAbove || folder === "") return found;
  }
}
