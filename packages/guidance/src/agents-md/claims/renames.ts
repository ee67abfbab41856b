import { git } from "@skillpress/model/git";

const COMMITS = 200;
const RENAMES = ["-M", "--name-status", "--diff-filter=R", "--relative", "-z"];

/** Each path that git saw renamed, in recent commits or in the index, to the name that it was given. */
export function readRenames(root: string): Map<string, string> {
  const committed = ["log", `-${COMMITS}`, "--reverse", "--no-show-signature", "--format=", ...RENAMES];
  const staged = ["-c", "core.fsmonitor=", "diff-index", "--cached", ...RENAMES, "HEAD"];
  const listed = [committed, staged].map((args) => git(root, args) ?? "").join("\0");
  return new Map([...listed.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)].map(([, from = "", to = ""]) => [from, to]));
}
