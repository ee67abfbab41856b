import { lstatSync, mkdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { isSystemError } from "@skillpress/model/error";
import { writeJournal } from "@skillpress/model/formats/journal";
import { CHECKSUMS_FILE, JOURNAL_FILE } from "@skillpress/model/layout";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { Creation, type FileToWrite } from "./create-files.ts";
import { type FileStat, toFileStat } from "./file-stat.ts";
import { freeLater } from "./free-later.ts";
import { makeFolder } from "./new-file.ts";
import { foldersOf, type OutFolder, removeIfEmpty } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";
import type { Plan } from "./plan.ts";

/**
 * Carries out a plan in an order that the next build can finish from any point. Returns the stats of what it wrote.
 * `begun` is a creation of further files, which the journal already names.
 */
export function applyPlan(
  out: OutFolder,
  plan: Plan,
  { unfinished }: Ownership,
  keepAlive: () => void,
  begun?: Creation,
): Map<string, FileStat> {
  const staging = stagingFolder(out);
  const journal = out.locate(JOURNAL_FILE);
  const changes = [...plan.create, ...plan.stage];
  clearStaging(out);
  if (!unfinished && changes.length + plan.overwrite.size + plan.remove.size + plan.prune.size === 0) return new Map();

  // The checksums say that a build is whole, so they land last even when they are new.
  const isChecksums = (file: FileToWrite): boolean => file[0] === CHECKSUMS_FILE;
  const staged = [...[...plan.stage].filter((file) => !isChecksums(file)), ...changes.filter(isChecksums)];
  const newFolders = [...foldersOf(plan.create.keys())].filter((folder) => !out.statParent(folder));
  let creation: Creation | undefined;
  try {
    putJournal(out, new Set([...(unfinished ?? []), ...changes.map((file) => file[0]), ...plan.overwrite.keys()]));
    // Reversed, so that the second thread's share is the atoms' many small files, which are cheap to hand over.
    creation = new Creation(out.root, [...plan.create].filter((file) => !isChecksums(file)).reverse());
    creation.finish(keepAlive);
    new Creation(
      staging,
      staged.map((file, number) => [String(number), file[1]]),
    ).finish(keepAlive);
    begun?.finish(keepAlive);
  } catch (error) {
    // Anything but a system error may mean that the lock is lost, and the folder is then another build's to mend.
    if (!isSystemError(error)) throw error;
    creation?.undo();
    for (const folder of newFolders.reverse()) removeIfEmpty(out.locate(folder));
    clearStaging(out);
    if (!unfinished) rmSync(journal, { force: true });
    throw error;
  }

  // Removals come first: they free the paths of files that become folders, and of names that change only in case.
  for (const path of plan.remove) {
    keepAlive();
    rmSync(out.locate(path), { force: true });
  }
  for (const folder of [...plan.prune].reverse()) {
    keepAlive();
    removeIfEmpty(out.locate(folder));
  }
  for (const folder of foldersOf(plan.stage.keys())) {
    if (plan.prune.size > 0 || !out.statParent(folder)?.isDirectory()) makeFolder(out.locate(folder));
  }
  const written = new Map<string, FileStat>();
  for (const done of [begun, creation]) done?.addStats(written);
  const write = (path: string, action: (file: string) => void): void => {
    keepAlive();
    action(out.locate(path));
    written.set(path, toFileStat(lstatSync(out.locate(path))));
  };
  plan.overwrite.forEach(
    ({ content }, path) => void write(path, (file) => writeFileSync(file, content, { flag: "r+" })),
  );
  staged.forEach(
    ([path], number) =>
      void write(path, (file) => freeLater(file, () => renameWithRetrySync(`${staging}/${number}`, file))),
  );
  clearStaging(out);
  unlinkSync(journal);
  return written;
}

/** Where files are written before they are renamed into place. */
function stagingFolder(out: OutFolder): string {
  return out.locate(".skillpress-staging");
}

export function clearStaging(out: OutFolder): void {
  rmSync(stagingFolder(out), { recursive: true, force: true });
}

/** Makes the staging folder, and through it puts a whole journal in place. */
export function putJournal(out: OutFolder, paths: Iterable<string>): void {
  const staged = `${stagingFolder(out)}/journal`;
  mkdirSync(stagingFolder(out));
  writeFileSync(staged, writeJournal(paths));
  renameWithRetrySync(staged, out.locate(JOURNAL_FILE));
}
