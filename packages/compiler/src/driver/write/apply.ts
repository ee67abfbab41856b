import { lstatSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { isSystemError } from "@skillpress/model/error";
import { CHECKSUMS_FILE, JOURNAL_FILE, sourcePath } from "@skillpress/model/layout";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { STAGING_FOLDER, stagedPath } from "@skillpress/model/staging";
import { hashOf } from "../../emit/artifact.ts";
import { Creation, type FileToWrite } from "./create-files.ts";
import { type FileStat, toFileStat } from "./file-stat.ts";
import { freeLater } from "./free-later.ts";
import { makeFolder } from "./new-file.ts";
import { foldersOf, type OutFolder, removeIfEmpty } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";
import type { Plan } from "./plan.ts";
import { clearStaging, clearUncommitted, putJournal } from "./staging.ts";

/**
 * Carries out a plan in an order that the next build can finish from any point. Returns the stats of what it wrote.
 * `begun` is a creation of further files, which the journal already names. It finishes that too.
 *
 * The checksums land once all new content is on the disk. As a rule they land last, and say that the build is whole.
 * In a packed build they land before any old file changes, and so switch its readers from the old build to the new.
 */
export function applyPlan(
  out: OutFolder,
  plan: Plan,
  ours: Ownership,
  keepAlive: () => void,
  begun?: Creation,
): Map<string, FileStat> {
  const { create, stage, overwrite, remove, prune } = plan;
  clearUncommitted(out, ours);
  if (!ours.unfinished && create.size + stage.size + overwrite.size + remove.size + prune.size === 0) return new Map();

  const { creation, staged } = writeNewContent(out, plan, ours, keepAlive, begun);
  const written = new Map<string, FileStat>();
  creation.forEachStat((stat, _, path) => written.set(path, stat));
  const write = (path: string, action: (file: string) => void): void => {
    keepAlive();
    action(out.locate(path));
    written.set(path, toFileStat(lstatSync(out.locate(path))));
  };
  const land = (path: string): void => {
    const from = staged.get(path);
    if (staged.delete(path)) write(path, (file) => freeLater(file, () => renameWithRetrySync(from as string, file)));
  };

  if (plan.isPacked) land(CHECKSUMS_FILE);
  makeWay(out, plan, keepAlive);
  for (const [path, { content }] of overwrite) write(path, (file) => writeFileSync(file, content, { flag: "r+" }));
  for (const path of staged.keys()) if (path !== CHECKSUMS_FILE) land(path);
  land(CHECKSUMS_FILE);
  clearStaging(out);
  unlinkSync(out.locate(JOURNAL_FILE));
  return written;
}

/** Changes no old file, and takes all back if it fails. `staged` tells where each path's content waits. */
function writeNewContent(
  out: OutFolder,
  plan: Plan,
  ours: Ownership,
  keepAlive: () => void,
  begun?: Creation,
): { creation: Creation; staged: Map<string, string> } {
  const isChecksums = ([path]: FileToWrite): boolean => path === CHECKSUMS_FILE;
  // The second thread starts from the end, so it gets the many files that are cheap to hand over.
  const isCheap = ([path]: FileToWrite): boolean => path.startsWith("@") || path.startsWith(sourcePath(""));
  const fresh = [...plan.create].filter((file) => !isChecksums(file));
  const toCreate = [...fresh.filter((file) => !isCheap(file)), ...fresh.filter(isCheap)];
  const toStage = [...plan.stage, ...[...plan.create].filter(isChecksums)];
  const newFolders = [...foldersOf(plan.create.keys())].filter((folder) => !out.statParent(folder));
  // Once a packed build's checksums have landed, only the journal says that what is to be removed is ours.
  const touched = [ours.unfinished ?? [], plan.create.keys(), plan.stage.keys(), plan.overwrite.keys(), plan.remove];
  let creation: Creation | undefined;
  try {
    putJournal(out, [...(begun?.paths ?? []), ...new Set(touched.flatMap((paths) => [...paths]))]);
    creation = new Creation(out.root, toCreate);
    creation.finish(keepAlive);
    const staged = stageFiles(out, toStage, plan.isPacked, keepAlive);
    begun?.finish(keepAlive);
    return { creation, staged };
  } catch (error) {
    // Anything but a system error may mean that the lock is lost, and the folder is then another build's to mend.
    if (!isSystemError(error)) throw error;
    creation?.undo();
    for (const folder of newFolders.reverse()) removeIfEmpty(out.locate(folder));
    clearUncommitted(out, ours);
    if (!ours.unfinished) rmSync(out.locate(JOURNAL_FILE), { force: true });
    throw error;
  }
}

/** In a packed build, a file gets the name that readers look for only once it is whole. */
function stageFiles(
  out: OutFolder,
  files: FileToWrite[],
  isPacked: boolean,
  keepAlive: () => void,
): Map<string, string> {
  const staging = out.locate(STAGING_FOLDER);
  const numbered = files.map(([, artifact], number): FileToWrite => [String(number), artifact]);
  new Creation(staging, numbered).finish(keepAlive);
  return new Map(
    files.map(([path, artifact], number) => {
      if (!isPacked) return [path, `${staging}/${number}`];
      keepAlive();
      const file = out.locate(stagedPath(path, hashOf(artifact)));
      renameWithRetrySync(`${staging}/${number}`, file);
      return [path, file];
    }),
  );
}

/** Removals free the paths of files that become folders, and of names that change only in case. */
function makeWay(out: OutFolder, { remove, prune, stage }: Plan, keepAlive: () => void): void {
  for (const path of remove) {
    keepAlive();
    rmSync(out.locate(path), { force: true });
  }
  for (const folder of [...prune].reverse()) {
    keepAlive();
    removeIfEmpty(out.locate(folder));
  }
  for (const folder of foldersOf(stage.keys())) {
    if (prune.size > 0 || !out.statParent(folder)?.isDirectory()) makeFolder(out.locate(folder));
  }
}
