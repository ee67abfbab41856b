import { lstatSync, mkdirSync, renameSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { isSystemError } from "@skillpress/model/error";
import { writeJournal } from "@skillpress/model/formats/journal";
import { CHECKSUMS_FILE, JOURNAL_FILE, SUB_INDEX_FOLDER } from "@skillpress/model/layout";
import { createFile, createFiles, makeFolder, wasCreated } from "./create-files.ts";
import { freeLater } from "./free-later.ts";
import { foldersOf, type OutFolder, removeIfEmpty } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";
import type { Plan } from "./plan.ts";
import { type Stamp, stampAt, stampOf, stampTable } from "./stamp.ts";

const STAGING_FOLDER = ".skillpress-staging";

/** Carries out a plan in an order that the next build can finish from any point. Returns the stamps of what it wrote. */
export function applyPlan(
  out: OutFolder,
  plan: Plan,
  { unfinished }: Ownership,
  keepAlive: () => void,
): Map<string, Stamp> {
  const staging = out.locate(STAGING_FOLDER);
  const journal = out.locate(JOURNAL_FILE);
  const clearStaging = (): void => rmSync(staging, { recursive: true, force: true });
  clearStaging();
  if (!unfinished && plan.create.size + plan.stage.size + plan.remove.size + plan.prune.size === 0) return new Map();

  // The checksums say that a build is whole, so they land last even when they are new.
  const changes = [...plan.create, ...plan.stage];
  // Reversed, so that the second thread's share is the atoms' many small files, which are cheap to hand over.
  const created = [...plan.create].filter(([path]) => path !== CHECKSUMS_FILE).reverse();
  const staged = [
    ...[...plan.stage].filter(([path]) => path !== CHECKSUMS_FILE),
    ...changes.filter(([path]) => path === CHECKSUMS_FILE),
  ];

  const stamps = stampTable(created.length);
  const newFolders = [...foldersOf(plan.create.keys())].filter((folder) => !out.statParent(folder));
  try {
    mkdirSync(staging);
    writeFileSync(
      `${staging}/journal`,
      writeJournal(new Set([...(unfinished ?? []), ...changes.map(([path]) => path)])),
    );
    renameSync(`${staging}/journal`, journal);
    createFiles(out.root, created, stamps, keepAlive);
    for (const [number, [, artifact]] of staged.entries()) {
      keepAlive();
      createFile(`${staging}/${number}`, artifact);
    }
  } catch (error) {
    // Anything but a system error may mean that the lock is lost, and the folder is then another build's to mend.
    if (!isSystemError(error)) throw error;
    for (const [row, [path]] of created.entries()) if (wasCreated(stamps, row)) unlinkSync(out.locate(path));
    for (const folder of newFolders.reverse()) removeIfEmpty(out.locate(folder));
    clearStaging();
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
  const written = new Map(created.map(([path], row) => [path, stampAt(stamps, row)]));
  for (const [number, [path]] of staged.entries()) {
    keepAlive();
    replace(out, path, `${staging}/${number}`);
    written.set(path, stampOf(lstatSync(out.locate(path))));
  }
  clearStaging();
  unlinkSync(journal);
  return written;
}

function replace(out: OutFolder, path: string, staged: string): void {
  const file = out.locate(path);
  // Each sub-index states the corpus's total, so an edit changes hundreds, and ext4 writes out a file that is renamed
  // over another. The journal covers the moment without one.
  if (path.startsWith(`${SUB_INDEX_FOLDER}/`)) {
    rmSync(file, { force: true });
    renameSync(staged, file);
  } else {
    freeLater(file, () => renameSync(staged, file));
  }
}
