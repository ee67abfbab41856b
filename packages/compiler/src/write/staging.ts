import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { writeJournal } from "@skillpress/model/formats/journal";
import { JOURNAL_FILE } from "@skillpress/model/layout";
import type { OutFolder } from "./out-folder.ts";

/** Where files are written before they are renamed into place. */
export function stagingFolder(out: OutFolder): string {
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
  renameSync(staged, out.locate(JOURNAL_FILE));
}
