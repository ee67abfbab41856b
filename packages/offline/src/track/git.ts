import { basename, dirname, resolve } from "node:path";
import { git } from "@skillpress/model/git";

/** The tracking fields for a commit. All are text: write them quoted where YAML would read a number. */
export interface CommitFields {
  repo: string;
  branch: string;
  commit: string;
  committed_at: string;
}

/** The fields for the HEAD of the repository that holds `dir`; undefined without git, a repository or a first commit. */
export function headFields(dir: string): CommitFields | undefined {
  const root = git(dir, ["rev-parse", "--show-toplevel"]);
  const head = root && git(dir, ["rev-list", "-1", "--abbrev=7", "--format=%h %ct", "HEAD", "--"]);
  const [commit, seconds] = head?.split("\n")[1]?.split(" ") ?? [];
  if (!root || !commit) return undefined;
  return {
    repo: repositoryName(root),
    branch: git(dir, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "") ?? "HEAD",
    commit,
    committed_at: new Date(Number(seconds) * 1000).toISOString().replace(".000", ""),
  };
}

/** The name of the repository's own folder, which a linked worktree's folder is not. */
export function repositoryName(root: string): string {
  const [own, shared] =
    git(root, ["rev-parse", "--git-dir", "--git-common-dir"])
      ?.split("\n")
      .map((path) => resolve(root, path)) ?? [];
  if (!shared || shared === own) return basename(root);
  // `shop/.git`, `shop/.bare` or `shop.git`.
  return basename(basename(shared).startsWith(".") ? dirname(shared) : shared, ".git");
}
