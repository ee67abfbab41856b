import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { writeJournal } from "@skillpress/model/formats/journal";
import { JOURNAL_FILE } from "@skillpress/model/layout";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { STAGING_FOLDER, stagedPath } from "@skillpress/model/staging";
import type { OutFolder } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";

/** Makes the staging folder, and through it puts a whole journal in place. */
export function putJournal(out: OutFolder, paths: readonly string[]): void {
  const staged = out.locate(`${STAGING_FOLDER}/journal`);
  mkdirSync(out.locate(STAGING_FOLDER), { recursive: true });
  for (const piece of writeJournal(paths)) writeFileSync(staged, piece, { flag: "a" });
  renameWithRetrySync(staged, out.locate(JOURNAL_FILE));
}

export function clearStaging(out: OutFolder): void {
  rmSync(out.locate(STAGING_FOLDER), { recursive: true, force: true });
}

/** Clears all but what a packed write had committed when it was cut short. Readers need that until the next commit. */
export function clearUncommitted(out: OutFolder, { finished, unfinished = new Set() }: Ownership): void {
  const names = out.stat(STAGING_FOLDER)?.isDirectory() ? readdirSync(out.locate(STAGING_FOLDER)) : [];
  const others = new Set(names.map((name) => `${STAGING_FOLDER}/${name}`));
  for (const path of names.length > 0 ? unfinished : []) others.delete(stagedPath(path, finished.get(path) ?? ""));
  if (others.size === names.length) clearStaging(out);
  else for (const path of others) rmSync(out.locate(path), { recursive: true, force: true });
}
