import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { OutFolder } from "@skillpress/compiler/output";
import { revisionOf } from "@skillpress/model/build-revision";
import { asListed } from "@skillpress/model/committed-build";
import { errorCode, SkillpressError } from "@skillpress/model/error";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, isContainedPath, JOURNAL_FILE, shardPath } from "@skillpress/model/layout";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { stagedPath } from "@skillpress/model/staging";
import type { Entry } from "./archive/entries.ts";
import type { Problem } from "./verify/compare.ts";

interface Checked {
  /** What the checksums list: path to hash. */
  listed: Map<string, string>;
  problems: Problem[];
}

/**
 * Compares a folder with its checksums, and gives each sound file to `onFile`, the checksums among them. Nothing is
 * read through a link. Undefined if the folder has no checksums.
 */
export function checkFolder(dir: string, onFile?: (path: string, entry: Entry) => void): Checked | undefined {
  const folder = new OutFolder(resolve(dir));
  const checksums = readEntry(folder, CHECKSUMS_FILE);
  if (!checksums) return undefined;
  onFile?.(CHECKSUMS_FILE, checksums);
  const listed = readChecksums(Buffer.from(checksums.content).toString());
  const problems: Problem[] = [];
  for (const [path, hash] of listed) {
    const at = (place: string): Entry | undefined => {
      const entry = readEntry(folder, place);
      return entry && sha256(entry.content) === hash ? entry : undefined;
    };
    // It may be renamed into place between the first look and the second.
    const entry = at(path) ?? at(stagedPath(path, hash)) ?? at(path);
    if (entry) onFile?.(path, entry);
    else problems.push(problemWith(folder, path, hash));
  }
  return { listed, problems };
}

/**
 * What is read from a folder while a build lands in it would pass for damage. A packed build is whole at every step,
 * and so is one that is being converted: then `read` starts again. Otherwise the folder is refused.
 */
export function readOneBuild<Result>(dir: string, read: () => Result, { mayBeConverting = false } = {}): Result {
  const isAlwaysWhole = mayBeConverting || existsSync(join(dir, shardPath(0)));
  const attempt = (): Result => {
    const revision = revisionOf(dir);
    if (!isAlwaysWhole) refuseUnfinished(dir);
    try {
      return read();
    } finally {
      if (!isAlwaysWhole) refuseUnfinished(dir);
      if (revisionOf(dir) !== revision) refuseRewritten(dir);
    }
  };
  return isAlwaysWhole ? onLatestBuild(attempt) : attempt();
}

export function refuseUnfinished(dir: string): void {
  if (!existsSync(join(dir, JOURNAL_FILE))) return;
  throw new SkillpressError("unfinished-build", `${dir} is being written, or its writing was cut short.`, {
    hint: "Wait for it to end, or run the command that writes it again.",
  });
}

function refuseRewritten(dir: string): never {
  throw new SkillpressError("outdated-build", `${dir} was written again while it was being read.`, {
    hint: "Try again, on the new build.",
  });
}

function problemWith(folder: OutFolder, path: string, hash: string): Problem {
  const entry = readEntry(folder, path);
  if (!entry) return { path, state: "missing" };
  return { path, state: "changed", ...(asListed(Buffer.from(entry.content), hash) && { cause: "line-ends" }) };
}

function readEntry(folder: OutFolder, path: string): Entry | undefined {
  try {
    const stats = isContainedPath(path) ? folder.stat(path) : undefined;
    if (!stats?.isFile()) return undefined;
    const content = readFileSync(folder.locate(path));
    // Windows has no executable bit, and a `#!` line is the best sign of one.
    const executable =
      process.platform === "win32" ? content.toString("latin1", 0, 2) === "#!" : (stats.mode & 0o100) > 0;
    return { content, executable };
  } catch (error) {
    // A rebuild has just moved it.
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
