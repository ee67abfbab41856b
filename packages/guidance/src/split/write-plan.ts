import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { replaceFile } from "@skillpress/model/replace-file";
import type { FileWrite } from "./plan.ts";

const BACKUPS = ".skillpress-backup";

/**
 * Writes all of a plan or none of it, and returns the paths of the backups. `folder` is a real path. `confirm` may
 * refuse, once the new files are there and before any other is touched.
 */
export async function writePlan(
  folder: string,
  writes: readonly FileWrite[],
  confirm: () => Promise<void>,
): Promise<string[]> {
  const undo: (() => void)[] = [];
  const create = (path: string, bytes: Uint8Array): void => {
    const target = join(folder, path);
    if (pathInside(folder, realFuturePath(target)) === undefined) throw new Error(`${path} leads out of the skill`);
    const made = mkdirSync(dirname(target), { recursive: true });
    if (made) undo.push(() => rmSync(made, { recursive: true }));
    // Claims the name, or fails if anything has it.
    writeFileSync(target, "", { flag: "wx" });
    undo.push(() => rmSync(target));
    replaceFile(target, bytes);
  };

  const backups: string[] = [];
  try {
    for (const { path, bytes, previous } of writes) if (!previous) create(path, bytes);
    await confirm();
    // Builds, checks and packs honour a .gitignore, as git does.
    if (!existsSync(join(folder, BACKUPS, ".gitignore"))) create(`${BACKUPS}/.gitignore`, Buffer.from("*\n"));
    for (const { path, previous } of writes) {
      if (!previous) continue;
      if (!readFileSync(join(folder, path)).equals(previous))
        throw new Error(`${path} changed while it was being read`);
      const backup = freeBackupPath(folder, path);
      create(backup, previous);
      backups.push(backup);
    }
    for (const { path, bytes, previous } of writes) {
      if (!previous) continue;
      replaceFile(join(folder, path), bytes);
      undo.push(() => replaceFile(join(folder, path), previous));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    if (error instanceof SkillpressError) throw error;
    throw new SkillpressError("output-unwritable", `The split could not be written: ${errorMessage(error)}.`, {
      hint: "Nothing was changed. Check that the skill's folder is writable and that references is a folder inside it.",
      exitCode: 2,
    });
  }
  return backups;
}

function freeBackupPath(folder: string, path: string): string {
  for (let number = 1; ; number++) {
    const backup = `${BACKUPS}/${path}${number > 1 ? `.${number}` : ""}.bak`;
    if (!lstatSync(join(folder, backup), { throwIfNoEntry: false })) return backup;
  }
}
