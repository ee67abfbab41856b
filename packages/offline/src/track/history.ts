import { realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { git } from "@skillpress/model/git";
import { hasTrackingFields, type Tracking } from "./document.ts";
import { type CommitFields, headFields } from "./git.ts";
import { findSource, localSources } from "./sources.ts";

/** A document's place in a repository. Commits are full hashes that git gave, and paths start at the root. */
export interface History {
  root: string;
  current: CommitFields;
  head: string;
  /** The last verified commit, if the repository has it. */
  verified: string | undefined;
  document: string;
  paths: string[];
  /** Sources that are in neither that commit nor HEAD. */
  lost: string[];
}

/** The first invalidating commit or `unknown`, and why. */
export interface Drift {
  since: string;
  reason: string;
}

export function openHistory(file: string, tracking: Tracking, repo: string | undefined): History | undefined {
  const real = realpathSync.native(file);
  const dir = repo ?? chooseRepository(dirname(real), tracking.commit);
  const current = headFields(dir);
  const root = git(dir, ["rev-parse", "--show-toplevel"]);
  const head = git(dir, ["rev-parse", "--verify", "HEAD"]);
  if (!current || !root || !head) return undefined;
  const verified = findCommit(root, tracking.commit);
  const prefix = (repo && git(repo, ["rev-parse", "--show-prefix"])) ?? "";
  const document = relative(root, real).replaceAll("\\", "/");
  const history: History = { root, current, head, verified, document, paths: [], lost: [] };
  for (const source of localSources(tracking.sources)) {
    const path = findSource(root, prefix, source, verified ? [verified, head] : [head]);
    if (path === undefined) history.lost.push(source);
    else history.paths.push(path);
  }
  return history;
}

/** Notes often have a repository of their own, inside or beside the one that they describe. */
function chooseRepository(home: string, commit: string | undefined): string {
  if (findCommit(home, commit)) return home;
  const root = git(home, ["rev-parse", "--show-toplevel"]);
  return [dirname(root ?? home), resolve()].find((dir) => findCommit(dir, commit)) ?? home;
}

/** Only hexadecimal digits reach git, and a branch or tag of that name does not count. */
function findCommit(dir: string, hash = ""): string | undefined {
  if (!/^[\da-f]{4,64}$/i.test(hash)) return undefined;
  const found = git(dir, ["rev-parse", "--verify", "--quiet", `${hash}^{commit}`]);
  return found?.startsWith(hash.toLowerCase()) ? found : undefined;
}

export function unknownDrift(reason: string): Drift {
  return { since: "unknown", reason };
}

/** Undefined when nothing that the document describes has changed. */
export function findDrift(history: History): Drift | undefined {
  const { root, head, verified, paths, lost } = history;
  if (verified === head) return undefined;
  const shallow = git(root, ["rev-parse", "--is-shallow-repository"]) === "true";
  const cutShort = unknownDrift("the clone is shallow; run git fetch --unshallow");
  if (!verified) return shallow ? cutShort : unknownDrift("its commit is not in this repository");
  if (git(root, ["merge-base", "--is-ancestor", verified, head]) === undefined) {
    return shallow ? cutShort : unknownDrift("its commit is not an ancestor of HEAD");
  }
  if (lost.length > 0) return unknownDrift(`its source is not in the repository: ${lost.join(", ")}`);

  const format = ["--abbrev=7", "--format=%H %h %P"];
  const log = git(root, ["rev-list", "--reverse", "--date-order", ...format, `${verified}..${head}`, "--", ...paths]);
  if (log === undefined) return unknownDrift("git cannot read the history");
  for (const line of log.split("\n")) {
    const [commit, since, ...parents] = line.trim().split(" ");
    if (!commit || !since || commit === "commit") continue;
    // At the edge of a shallow clone, a commit seems to add every file.
    if (shallow && parents.length === 0) return cutShort;
    const files = changedFiles(history, ["-c", "--root", "--no-commit-id", commit]);
    if (!files) return unknownDrift("git cannot read the history");
    const isEmpty = files.length === 0 && parents.length < 2;
    if (isEmpty || files.some((path) => invalidates(history, commit, path))) {
      return { since, reason: paths.length > 0 ? `${paths.join(", ")} changed` : "the repository has moved on" };
    }
  }
  // A merge that takes one side whole has no changes of its own, and can still undo verified work.
  const net = changedFiles(history, [verified, head]);
  if (net?.every((path) => !invalidates(history, head, path))) return undefined;
  return unknownDrift("a merge changed what it describes");
}

function changedFiles({ root, paths }: History, commits: string[]): string[] | undefined {
  return git(root, ["diff-tree", "-r", "-z", "--name-only", ...commits, "--", ...paths])
    ?.split("\0")
    .filter(Boolean);
}

/** Committing these fields moves HEAD. If that counted, documents kept in their own repository could never be fresh. */
function invalidates({ root, document, paths }: History, commit: string, path: string): boolean {
  if (path === document) return false;
  if (paths.includes(path) || !/\.(?:mdx?|markdown)$/i.test(path)) return true;
  return !hasTrackingFields(git(root, ["cat-file", "blob", `${commit}:${path}`]) ?? "");
}

/** The commits and changed files since the verified commit, as git prints them. */
export function summarise({ root, head, verified, paths, lost }: History): string {
  if (!verified) return "The recorded commit is not in this repository, so there is no diff to show.";
  const parts = [
    git(root, ["rev-list", "--oneline", "--abbrev=7", `${verified}..${head}`, "--", ...paths]),
    git(root, [
      "-c",
      "core.quotePath=false",
      "diff-tree",
      "-r",
      "-M",
      "--stat",
      "--summary",
      verified,
      head,
      "--",
      ...paths,
    ]),
  ];
  if (parts.includes(undefined)) return "git cannot read the changes since the recorded commit.";
  const gone = [...lost, ...paths.filter((path) => findSource(root, "", path, [head]) === undefined)];
  const warnings = gone.map((source) => `${source} is not in HEAD. Correct the document's source.`);
  return [parts.filter(Boolean).join("\n") || "No changes.", ...warnings].join("\n");
}
