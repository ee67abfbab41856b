import { cpSync, lstatSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import type { Lockfile } from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { isIntact } from "./unpack.ts";

/** An installed pack that someone had changed, and where that version of it is now. */
export interface EditedPack {
  name: string;
  copy: string;
}

/**
 * Of the folders that are about to be replaced or removed, refuses one that no install made, and copies those that were
 * edited. `earlier` are the records of past installs, and `next` is what is being installed.
 */
export function keepOwnWork(
  root: string,
  leaving: string[],
  earlier: Lockfile["packs"][],
  next: Lockfile["packs"],
): EditedPack[] {
  const folderOf = (name: string): string => join(root, INSTALLED_FOLDER, name);
  const changed = leaving.filter(
    (name) =>
      lstatSync(folderOf(name), { throwIfNoEntry: false }) &&
      ![...earlier, next].some((packs) => isIntact(folderOf(name), packs[name]?.contentSha256)),
  );
  const foreign = changed.find((name) => earlier.every((packs) => !packs[name]));
  if (foreign) {
    throw new SkillpressError(
      "folder-clash",
      `${INSTALLED_FOLDER}/${foreign} is there already, and no install made it.`,
      {
        hint: "Move it away or delete it, and install again. Nothing was changed.",
      },
    );
  }
  return changed.map((name) => {
    const copy = join(mkdtempSync(join(tmpdir(), "skillpress-edited-")), name);
    cpSync(folderOf(name), copy, { recursive: true, verbatimSymlinks: true });
    return { name, copy };
  });
}
