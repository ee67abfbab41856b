import { isRecord } from "../collections.ts";
import { JOURNAL_FILE } from "../layout.ts";
import { parseJson, refuseNewerFormat } from "./manifest.ts";

const JOURNAL_FORMAT = 1;
const PATHS_IN_A_PIECE = 500;

/** The paths that a build may have begun to write. In pieces, since those of a large build take much memory. */
export function* writeJournal(paths: readonly string[]): Generator<string> {
  yield `{"format":${JOURNAL_FORMAT},"paths":[`;
  for (let start = 0; start < paths.length; start += PATHS_IN_A_PIECE) {
    yield (start > 0 ? "," : "") + JSON.stringify(paths.slice(start, start + PATHS_IN_A_PIECE)).slice(1, -1);
  }
  yield "]}\n";
}

/** A damaged journal claims nothing. */
export function readJournal(text: string): string[] {
  const journal = parseJson(text);
  if (!isRecord(journal) || typeof journal.format !== "number") return [];
  refuseNewerFormat(JOURNAL_FILE, journal.format, JOURNAL_FORMAT);
  return Array.isArray(journal.paths) ? journal.paths.filter((path) => typeof path === "string") : [];
}
