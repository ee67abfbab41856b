import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Artifacts,
  applyPlan,
  lockFolder,
  OutFolder,
  type Ownership,
  planWrite,
} from "@skillpress/compiler/output";
import { isSystemError, SkillpressError } from "@skillpress/model/error";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { readJournal } from "@skillpress/model/formats/journal";
import { CHECKSUMS_FILE, isContainedPath, JOURNAL_FILE, PACK_FILE } from "@skillpress/model/layout";
import { DISCOVERY_FOLDER, DISCOVERY_INDEX, HOSTS_FOLDER, ZIP_FOLDER } from "./layout.ts";

/** Writes a release as a build is written: under a lock and a journal, replacing or removing only our own files. */
export function writeRelease(out: string, artifacts: Artifacts): void {
  const folder = new OutFolder(resolve(out));
  try {
    mkdirSync(folder.root, { recursive: true });
    const { keepAlive, release } = lockFolder(folder.root);
    try {
      const ours = earlierRelease(folder);
      applyPlan(folder, planWrite(folder, artifacts, ours, keepAlive), ours, keepAlive);
    } finally {
      release();
    }
  } catch (error) {
    if (error instanceof SkillpressError && error.code === "output-clash") {
      throw new SkillpressError(error.code, error.message.replace("The build", "The release"), error);
    }
    if (!isSystemError(error)) throw error;
    throw new SkillpressError("output-unwritable", `Cannot write the release to ${out}: ${error.message}.`, {
      hint: "Check that it is a folder that you may write to, with room to spare, or choose another with --out.",
      exitCode: 2,
    });
  }
}

function earlierRelease(folder: OutFolder): Ownership {
  const journal = folder.readText(JOURNAL_FILE);
  const unfinished = journal === undefined ? undefined : new Set(readJournal(journal).filter(isReleasePath));
  const listed = readChecksums(folder.readText(CHECKSUMS_FILE) ?? "");
  // Builds and other tools write a SHA256SUMS too, and a release script may add its own lines to ours.
  const isOurs = listed.has(PACK_FILE) && listed.has(DISCOVERY_INDEX);
  const finished = new Map(isOurs ? [...listed].filter(([path]) => isReleasePath(path)) : []);
  const has = (path: string): boolean =>
    finished.has(path) || Boolean(unfinished?.has(path)) || (isOurs && path === CHECKSUMS_FILE);
  return { finished, unfinished, has };
}

function isReleasePath(path: string): boolean {
  if (!isContainedPath(path)) return false;
  if (path.startsWith(`${ZIP_FOLDER}/`) || path.startsWith(`${HOSTS_FOLDER}/`)) return path.endsWith(".zip");
  if (path.startsWith(`${DISCOVERY_FOLDER}/`)) return true;
  return path === PACK_FILE || path === CHECKSUMS_FILE || /^[^/]+-\d[^/]*\.tar\.gz$/.test(path);
}
