import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersOf, OutFolder, removeIfEmpty } from "@skillpress/compiler/output";
import { type GeneratedRecord, joinRecords, writeGeneratedRecord } from "@skillpress/model/formats/generated";
import { GENERATED_RECORD_FILE, GENERATED_STAGING_FILE } from "@skillpress/model/layout";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { replaceFile } from "@skillpress/model/replace-file";
import { bytesOf } from "../generated-file.ts";
import type { Plan } from "./plan.ts";

/**
 * Carries out a plan so that it may be cut short anywhere: each file is replaced whole, and until the last is, the
 * record knows both its old and its new text.
 */
export function applyChanges({ wanted: { folder }, changes, earlier, record }: Plan, keepAlive: () => void): void {
  const staged = join(folder, GENERATED_STAGING_FILE);
  const put = (path: string, content: string | Uint8Array, options: { mode?: number; flush?: boolean }): void => {
    writeFileSync(staged, content, { ...options, flag: "wx" });
    renameWithRetrySync(staged, join(folder, path));
  };
  const putRecord = (each: GeneratedRecord): void =>
    put(GENERATED_RECORD_FILE, writeGeneratedRecord(each), { flush: true });

  rmSync(staged, { force: true });
  try {
    if (changes.length > 0) putRecord(joinRecords(earlier, record));
    // Removals come first: they free the paths of files that become folders, and of names that change only in case.
    for (const { path } of changes.filter(({ after }) => !after)) {
      keepAlive();
      rmSync(join(folder, path), { force: true });
    }
    const gone = [...earlier.files.keys()].filter((path) => !record.files.has(path));
    const out = new OutFolder(folder);
    for (const each of [...foldersOf(gone)].reverse()) {
      if (out.stat(each)?.isDirectory()) removeIfEmpty(out.locate(each));
    }
    for (const { path, after } of changes) {
      if (!after) continue;
      keepAlive();
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (after.generatedPart) replaceFile(join(folder, path), bytesOf(after));
      else put(path, after.content, { mode: after.executable ? 0o777 : 0o666 });
    }
    if (record.files.size > 0) putRecord(record);
    else rmSync(join(folder, GENERATED_RECORD_FILE), { force: true });
  } finally {
    rmSync(staged, { force: true });
  }
}
