import { mkdirSync, renameSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { errorCode } from "@skillpress/model/error";
import { writeJournal } from "@skillpress/model/formats/journal";
import { CHECKSUMS_FILE, JOURNAL_FILE } from "@skillpress/model/layout";
import type { Artifact } from "../emit/artifact.ts";
import { foldersOf, type OutFolder, removeIfEmpty } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";
import type { Plan } from "./plan.ts";

const STAGING_FOLDER = ".skillpress-staging";

/** Carries out a plan in an order that the next build can finish from any point. */
export function applyPlan(out: OutFolder, plan: Plan, { unfinished }: Ownership, keepAlive: () => void): void {
  const staging = out.locate(STAGING_FOLDER);
  const journal = out.locate(JOURNAL_FILE);
  const clearStaging = (): void => rmSync(staging, { recursive: true, force: true });
  clearStaging();
  if (!unfinished && plan.create.size + plan.stage.size + plan.remove.size + plan.prune.size === 0) return;

  // The checksums say that a build is whole, so they land last even when they are new.
  const changes = [...plan.create, ...plan.stage];
  const created = [...plan.create].filter(([path]) => path !== CHECKSUMS_FILE);
  const staged = [
    ...[...plan.stage].filter(([path]) => path !== CHECKSUMS_FILE),
    ...changes.filter(([path]) => path === CHECKSUMS_FILE),
  ];

  const made = { folders: [] as string[], files: [] as string[] };
  try {
    mkdirSync(staging);
    writeFileSync(
      `${staging}/journal`,
      writeJournal(new Set([...(unfinished ?? []), ...changes.map(([path]) => path)])),
    );
    renameSync(`${staging}/journal`, journal);
    for (const folder of foldersOf(plan.create.keys())) {
      keepAlive();
      if (!out.statParent(folder) && makeFolder(out.locate(folder))) made.folders.push(out.locate(folder));
    }
    for (const [path, artifact] of created) {
      keepAlive();
      createFile(out.locate(path), artifact);
      made.files.push(out.locate(path));
    }
    for (const [number, [, artifact]] of staged.entries()) {
      keepAlive();
      createFile(`${staging}/${number}`, artifact);
    }
  } catch (error) {
    // Anything but a system error may mean that the lock is lost, and the folder is then another build's to mend.
    if (!isSystemError(error)) throw error;
    for (const file of made.files) unlinkSync(file);
    for (const folder of made.folders.reverse()) removeIfEmpty(folder);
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
  for (const [number, [path]] of staged.entries()) {
    keepAlive();
    renameSync(`${staging}/${number}`, out.locate(path));
  }
  clearStaging();
  unlinkSync(journal);
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** False if it was there already. */
function makeFolder(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** Never replaces a file, and leaves no partial one. */
function createFile(file: string, { content, executable }: Artifact): void {
  try {
    writeFileSync(file, content, { encoding: "utf8", flag: "wx", mode: executable ? 0o777 : 0o666 });
  } catch (error) {
    if (isSystemError(error) && error.syscall !== "open") rmSync(file, { force: true });
    throw error;
  }
}
