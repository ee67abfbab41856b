import { basename } from "node:path";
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
    repo: basename(root),
    branch: git(dir, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "") ?? "HEAD",
    commit,
    committed_at: new Date(Number(seconds) * 1000).toISOString().replace(".000", ""),
  };
}
