import { isRecord } from "../collections.ts";
import { JOURNAL_FILE } from "../layout.ts";
import { parseJson, refuseNewerFormat } from "./manifest.ts";

const JOURNAL_FORMAT = 1;

/** The paths that a build may have begun to write. */
export function writeJournal(paths: Iterable<string>): string {
  return `${JSON.stringify({ format: JOURNAL_FORMAT, paths: [...paths] })}\n`;
}

/** A damaged journal claims nothing. */
export function readJournal(text: string): string[] {
  const journal = parseJson(text);
  if (!isRecord(journal) || typeof journal.format !== "number") return [];
  refuseNewerFormat(JOURNAL_FILE, journal.format, JOURNAL_FORMAT);
  return Array.isArray(journal.paths) ? journal.paths.filter((path) => typeof path === "string") : [];
}
