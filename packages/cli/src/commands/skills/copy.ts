import { rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@skillpress/model/replace-file";
import { compareSkill, isInSkill } from "./compare.ts";
import { type InstallRecord, writeRecord } from "./record.ts";

export interface CopiedSkill {
  name: string;
  state: "added" | "updated" | "unchanged" | "conflict";
  /** Paths from the skills folder. */
  written: string[];
  removed: string[];
  /** The user's versions, left as they were. */
  kept: string[];
}

/** Brings one skill up to date, and `record` with it. A skill's files refer to each other, so a conflict stops them all. */
export function copySkill(name: string, folder: string, record: InstallRecord, force: boolean): CopiedSkill {
  const { state, files, retired } = compareSkill(name, folder, record);
  const kept = files.filter((file) => !force && ["edited", "conflict"].includes(file.state)).map(({ path }) => path);
  if (state === "conflict" && !force) return { name, state, written: [], removed: [], kept };

  const due = files.filter((file) => file.state !== "current" && !kept.includes(file.path));
  for (const { path, bytes } of due) replaceFile(join(folder, path), bytes);
  for (const path of retired) rmSync(join(folder, path));

  const recorded = [...record.keys()].filter((path) => isInSkill(path, name));
  if (recorded.length !== files.length || files.some(({ path, hash }) => record.get(path) !== hash)) {
    for (const path of recorded) record.delete(path);
    for (const { path, hash } of files) record.set(path, hash);
    writeRecord(folder, record);
  }
  const change = state === "missing" ? "added" : "updated";
  const written = due.map(({ path }) => path);
  return { name, state: due.length + retired.length > 0 ? change : "unchanged", written, removed: retired, kept };
}
