import { isRecord } from "../collections.ts";
import { JOURNAL_FILE } from "../layout.ts";
import { parseJson, refuseNewerFormat } from "./manifest.ts";

const JOURNAL_FORMAT = 1;
const PATHS_IN_A_RUN = 500;

/** The paths that a build may have begun to write. */
export function writeJournal(paths: readonly string[]): Buffer {
  const parts = [Buffer.from(`{"format":${JOURNAL_FORMAT},"paths":[`)];
  // In runs, since as one string the paths of a large build take several times their size.
  for (let start = 0; start < paths.length; start += PATHS_IN_A_RUN) {
    const list = JSON.stringify(paths.slice(start, start + PATHS_IN_A_RUN));
    parts.push(Buffer.from((start > 0 ? "," : "") + list.slice(1, -1)));
  }
  return Buffer.concat([...parts, Buffer.from("]}\n")]);
}

/** A damaged journal claims nothing. */
export function readJournal(text: string): string[] {
  const journal = parseJson(text);
  if (!isRecord(journal) || typeof journal.format !== "number") return [];
  refuseNewerFormat(JOURNAL_FILE, journal.format, JOURNAL_FORMAT);
  return Array.isArray(journal.paths) ? journal.paths.filter((path) => typeof path === "string") : [];
}
