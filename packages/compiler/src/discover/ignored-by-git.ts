import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { git } from "@skillpress/model/git";

/** A repo's own configuration could name a program to run as the monitor. */
const NO_MONITOR = ["-c", "core.fsmonitor="];

/**
 * What git ignores in a folder on disk, by paths from there. A folder's ends in `/`. Undefined where git has no say:
 * outside a work tree, and in a folder that is itself ignored. `skipped` is a folder to neither enter nor list.
 */
export function ignoredByGit(folder: string, skipped?: string): string[] | undefined {
  if (!isInWorkTree(folder)) return undefined;
  const unentered = ["node_modules/", ...(skipped ? [`/${skipped.replace(/[\\*?[\]]/g, "\\$&")}/`] : [])];
  const listing = git(folder, [
    ...[...NO_MONITOR, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"],
    ...unentered.map((pattern) => `--exclude=${pattern}`),
  ]);
  const paths = listing?.normalize("NFC").split("\0").filter(Boolean);
  // Git also lists a folder that no pattern names, before its files, if all of those are ignored.
  const named = paths?.filter((path, at) => !(path.endsWith("/") && paths[at + 1]?.startsWith(path)));
  return named?.includes("./") ? undefined : named?.filter((path) => path !== `${skipped}/`);
}

/** Whether git would ignore a file below `root` that is not there yet. False where it has no say. */
export function wouldGitIgnore(root: string, path: string): boolean {
  // `check-ignore` takes plain paths only, and refuses to be told so.
  const question = [...NO_MONITOR, "--no-literal-pathspecs", "check-ignore", "--", `./${path}`];
  return isInWorkTree(root) && git(root, question) !== undefined && ignoredByGit(root) !== undefined;
}

/** Spares a process where there is no repository. */
function isInWorkTree(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInWorkTree(dirname(folder)));
}
