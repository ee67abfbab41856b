import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { OutFolder } from "@skillpress/compiler/output";
import { revisionOf } from "@skillpress/model/build-revision";
import { SkillpressError } from "@skillpress/model/error";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, isContainedPath, JOURNAL_FILE } from "@skillpress/model/layout";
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
  return whileUnchanged(dir, () => compareWithChecksums(new OutFolder(resolve(dir)), onFile));
}

/** What is read from a folder while a build lands in it would pass for damage, so that is refused instead. */
export function whileUnchanged<Result>(dir: string, read: () => Result): Result {
  const revision = revisionOf(dir);
  refuseUnfinished(dir);
  try {
    return read();
  } finally {
    refuseUnfinished(dir);
    if (revisionOf(dir) !== revision) refuseRewritten(dir);
  }
}

function compareWithChecksums(folder: OutFolder, onFile?: (path: string, entry: Entry) => void): Checked | undefined {
  const checksums = readEntry(folder, CHECKSUMS_FILE);
  if (!checksums) return undefined;
  onFile?.(CHECKSUMS_FILE, checksums);
  const listed = readChecksums(Buffer.from(checksums.content).toString());
  const problems: Problem[] = [];
  for (const [path, hash] of listed) {
    const entry = readEntry(folder, path);
    if (!entry) problems.push({ path, state: "missing" });
    else if (sha256(entry.content) !== hash) problems.push({ path, state: "changed" });
    else onFile?.(path, entry);
  }
  return { listed, problems };
}

function refuseUnfinished(dir: string): void {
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

function readEntry(folder: OutFolder, path: string): Entry | undefined {
  const stats = isContainedPath(path) ? folder.stat(path) : undefined;
  if (!stats?.isFile()) return undefined;
  const content = readFileSync(folder.locate(path));
  // Windows has no executable bit, and a `#!` line is the best sign of one.
  const executable =
    process.platform === "win32" ? content.toString("latin1", 0, 2) === "#!" : (stats.mode & 0o100) > 0;
  return { content, executable };
}
