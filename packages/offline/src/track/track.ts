import { statSync } from "node:fs";
import { wrongUsage } from "@skillpress/model/error";
import { readNamedFile } from "@skillpress/model/named-path";
import { replaceFile } from "@skillpress/model/replace-file";
import { readTracking, type Tracking, type Update, updateTracking } from "./document.ts";
import { type Drift, findDrift, type History, openHistory, summarise, unknownDrift } from "./history.ts";

export type TrackAction = "status" | "mark" | "verify";

interface TrackOptions {
  /** A folder in the repository that the documents describe. */
  repo?: string | undefined;
  /** Gets each diff summary of `verify`, before any file is written. */
  onSummary?: (file: string, summary: string) => void;
}

export interface TrackedDocument {
  file: string;
  state: "fresh" | "stale" | "unknown";
  stale_since?: string;
  reason?: string;
  /** Whether `mark` or `verify` wrote the file. */
  updated?: boolean;
}

interface Outcome {
  drift: Drift | undefined;
  update: Update;
}

/** Works out every edit first, so that one bad document leaves all of them as they were. */
export function track(action: TrackAction, files: readonly string[], options: TrackOptions = {}): TrackedDocument[] {
  const { repo, onSummary } = options;
  if (repo !== undefined && statSync(repo, { throwIfNoEntry: false })?.isFile()) {
    throw wrongUsage(`${repo} is a file.`, "Give --repo a folder.");
  }
  const plans = [...new Set(files)].map((file) => {
    const bytes = readNamedFile(file, "Name each tracked document, as in notes/*.md.");
    const tracking = readTracking(file, bytes);
    const history = openHistory(file, tracking, repo);
    const verifying = action === "verify" && history;
    if (verifying) onSummary?.(file, summarise(history));
    const { drift, update } = verifying ? verification(tracking, history) : annotation(tracking, history);
    return { file, bytes, drift, edited: action === "status" ? bytes : updateTracking(file, bytes, update) };
  });
  return plans.map(({ file, bytes, drift, edited }) => {
    const updated = !bytes.equals(edited);
    if (updated) replaceFile(file, edited);
    return {
      file,
      state: !drift ? "fresh" : drift.since === "unknown" ? "unknown" : "stale",
      ...(drift && { stale_since: drift.since, reason: drift.reason }),
      ...(action !== "status" && { updated }),
    };
  });
}

function verification({ repo }: Tracking, { current }: History): Outcome {
  // `repo` is a name that the author chose, so it is only ever filled in.
  return { drift: undefined, update: { ...current, repo: repo || current.repo, stale_since: null } };
}

function annotation({ commit, stale_since }: Tracking, history: History | undefined): Outcome {
  if (!history) {
    const drift = unknownDrift("git finds no repository with a commit; check that git is installed, or pass --repo");
    return { drift, update: { stale_since: drift.since } };
  }
  const marked = stale_since ? { since: stale_since, reason: "it was marked, and not verified since" } : undefined;
  const drift = (commit ? findDrift(history) : unknownDrift("it records no commit")) ?? marked;
  if (!drift) return { drift, update: {} };
  // A repository that lacks the commit may be the wrong one, so its branch is not taken.
  return { drift, update: { stale_since: drift.since, ...(history.verified && { branch: history.current.branch }) } };
}
