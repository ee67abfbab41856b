import { errorCode } from "@skillpress/model/error";
import { readJournal } from "@skillpress/model/formats/journal";
import { CHECKSUMS_FILE, JOURNAL_FILE, MANIFEST_FILE } from "@skillpress/model/layout";
import { outdatedBuild } from "@skillpress/model/on-latest-build";
import { readInside } from "@skillpress/model/read-inside";
import { compareText } from "@skillpress/model/text";
import { checkFolder } from "../check-folder.ts";
import type { Problem, Verdict } from "./compare.ts";
import { isLitter, listFiles } from "./list-files.ts";

/** A build or a release. Nothing if the folder has no checksums. */
export function verifyFolder(path: string): Verdict | undefined {
  const checked = checkFolder(path);
  if (!checked || checked.listed.size === 0) return undefined;
  const { listed } = checked;
  const kind = listed.has(MANIFEST_FILE) ? "build" : "release";
  const topOf = (file: string): string => file.split("/", 1).join();
  // Other files may stay beside a build, but one among its atoms or sources would be taken for part of it.
  const ownFolders = new Set(kind === "build" ? [...listed.keys()].map(topOf) : []);
  const unlisted = settledFiles(path).filter((file) => file !== CHECKSUMS_FILE && !listed.has(file) && !isLitter(file));
  const extra = unlisted.filter((file) => ownFolders.has(topOf(file)));
  const problems = [...checked.problems, ...extra.map((file): Problem => ({ path: file, state: "extra" }))];
  return {
    kind,
    path,
    checked: listed.size,
    against: [CHECKSUMS_FILE],
    problems: problems.sort((a, b) => compareText(a.path, b.path)),
    others: unlisted.filter((file) => !ownFolders.has(topOf(file))),
  };
}

/** Without those that a rebuild, which a packed build is read during, is adding or removing. */
function settledFiles(dir: string): string[] {
  const inJournal = (): string[] => readJournal(readInside(dir, JOURNAL_FILE)?.toString() ?? "");
  try {
    const [before, files, after] = [inJournal(), listFiles(dir), inJournal()];
    const unsettled = new Set([...before, ...after]);
    return files.filter((file) => !unsettled.has(file));
  } catch (error) {
    throw errorCode(error) === "ENOENT" ? outdatedBuild(dir) : error;
  }
}
