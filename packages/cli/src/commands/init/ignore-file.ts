import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_OUT } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { LOCK_FILE } from "@skillpress/model/formats/lockfile";
import { git } from "@skillpress/model/git";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { CHECKSUMS_FILE, PACK_FILE } from "@skillpress/model/layout";
import { type Change, isTaken, kept, readToEdit, type Warning } from "./change.ts";

const FILE = ".gitignore";

/** Whether a path is tracked, or holds something other than a build or a release. */
export function isUsersOwn(root: string, folder: string): boolean {
  if (git(root, ["ls-files", "--", folder])) return true;
  const path = join(root, folder);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return isTaken(root, folder);
  const names = readdirSync(path);
  return names.length > 0 && !(names.includes(CHECKSUMS_FILE) && names.includes(PACK_FILE));
}

export function planIgnoreFile(root: string, releaseFolder: string): { change: Change; warnings: Warning[] } {
  const before = readToEdit(root, FILE);
  const { text, encoding } = decodeText(before ?? new Uint8Array());
  if (encoding.startsWith("utf-16")) {
    const message = `${FILE} is UTF-16, which git cannot read. Save it as UTF-8, and run init again.`;
    return { change: kept(FILE, "not UTF-8"), warnings: [{ code: "unreadable-gitignore", message }] };
  }

  const matcher = patternMatcher(text);
  const isUndecided = (path: string): boolean => !Object.values(matcher.test(path)).includes(true);
  const warnings: Warning[] = [];
  const entries = isUndecided("node_modules/") ? ["node_modules/"] : [];
  // These start with a slash, so that a skill named "release" stays in sight.
  for (const folder of [DEFAULT_OUT, releaseFolder].filter((each) => isUndecided(`${each}/`))) {
    if (!isUsersOwn(root, folder)) entries.push(`/${folder}/`);
    else {
      const message = `${folder}/ is tracked or holds your own files, so it is not ignored. Builds are written beside them.`;
      warnings.push({ code: "output-not-ignored", message });
    }
  }
  const packEntries = [`${INSTALLED_FOLDER}/*`, `!${LOCK_FILE}`];
  if (matcher.ignores(LOCK_FILE)) {
    const message = `${FILE} hides ${LOCK_FILE}, which CI needs to install packs. Use "${packEntries.join('" and "')}" instead.`;
    warnings.push({ code: "lockfile-ignored", message });
  } else if (
    isUndecided(`${INSTALLED_FOLDER}/@pack/`) &&
    !git(root, ["ls-files", "--", INSTALLED_FOLDER])?.includes("/@")
  ) {
    entries.push(...packEntries);
  }
  if (entries.length === 0) return { change: kept(FILE, "needs no more entries"), warnings };

  const gap = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
  const addition = [...gap, "# Skillpress", ...entries, ""].join(before?.includes("\r\n") ? "\r\n" : "\n");
  const bytes = Buffer.concat([before ?? new Uint8Array(), Buffer.from(addition)]);
  return { change: { path: FILE, state: before ? "updated" : "created", detail: entries.join(" "), bytes }, warnings };
}
