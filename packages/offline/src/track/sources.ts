import { basename, isAbsolute, posix, relative } from "node:path";
import { git } from "@skillpress/model/git";
import { repositoryName } from "./git.ts";

const URL_START = /^(?:[a-z][a-z\d+.-]+:\/\/|git@[^/]+:)/i;
const LINE_RANGE = /(?::L?\d+(?:(?:\.\.|[-:,])L?\d+)*|#L\d+(?:-L?\d+)?)$/;

/** A URL says where the text came from, not which part of the repository it describes. */
export function localSources(sources: readonly string[]): string[] {
  return sources.filter((source) => !URL_START.test(source));
}

/**
 * The path from the root that a `source` names in any of the commits. It is tried from `prefix`, from the root, and
 * from a project folder that holds the repository.
 */
export function findSource(root: string, prefix: string, source: string, commits: string[]): string | undefined {
  if (source.includes("\0")) return undefined;
  const rootNames = [basename(root), repositoryName(root)];
  const candidates = [source, source.replace(LINE_RANGE, "").replaceAll("\\", "/")].flatMap((written) => {
    if (isAbsolute(written)) return [posix.normalize(relative(root, written).replaceAll("\\", "/"))];
    const [first, ...rest] = posix.normalize(written).split("/");
    const fromProject = rootNames.includes(first ?? "") ? [posix.join(".", ...rest)] : [];
    return [posix.join(prefix, written), posix.normalize(written), ...fromProject];
  });
  return [...new Set(candidates.map((path) => path.replace(/\/$/, "")))].find((path) =>
    commits.some((commit) => git(root, ["ls-tree", "--name-only", commit, "--", path])),
  );
}
