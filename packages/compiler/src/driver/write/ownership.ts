import { isRecord } from "@skillpress/model/collections";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { readJournal } from "@skillpress/model/formats/journal";
import { MANIFEST_FORMAT, PACKED_FORMAT, parseJson, refuseNewerFormat } from "@skillpress/model/formats/manifest";
import {
  CHECKSUMS_FILE,
  INDEX_FILE,
  isContainedPath,
  JOURNAL_FILE,
  MANIFEST_FILE,
  PACK_FILE,
} from "@skillpress/model/layout";
import type { OutFolder } from "./out-folder.ts";
import { hashAt, type OutputIndex } from "./output-index.ts";

/** What earlier builds wrote. */
export interface Ownership {
  /** The last finished build: path to hash. */
  finished: ReadonlyMap<string, string>;
  /** What builds that were cut short may have written, in whole or in part. Absent if none was. */
  unfinished?: Set<string>;
  has(path: string): boolean;
}

export function readOwnership(out: OutFolder): Ownership {
  const journal = out.readText(JOURNAL_FILE);
  const unfinished = journal === undefined ? undefined : new Set(readJournal(journal).filter(isContainedPath));
  const listed = readChecksums(out.readText(CHECKSUMS_FILE) ?? "");
  // Other tools write a SHA256SUMS too.
  const isOurs = [INDEX_FILE, MANIFEST_FILE, PACK_FILE].every((path) => listed.has(path));
  refuseNewerBuild(out.readText(MANIFEST_FILE) ?? "", isOurs);
  const finished = new Map(isOurs ? [...listed].filter(([path]) => isContainedPath(path)) : []);
  const has = (path: string): boolean =>
    finished.has(path) || Boolean(unfinished?.has(path)) || (isOurs && path === CHECKSUMS_FILE);
  return { finished, unfinished, has };
}

/**
 * The same, with nothing to read, for a folder that no other build has written to since its output index. It leaves
 * out the files that are known to stay as they are, which no plan asks about.
 */
export function ownershipByIndex(index: OutputIndex, stays: Uint8Array): Ownership {
  const finished = new Map<string, string>();
  for (let row = stays.indexOf(0); row >= 0; row = stays.indexOf(0, row + 1)) {
    finished.set(index.paths[row] as string, hashAt(index, row));
  }
  return { finished, has: (path) => finished.has(path) };
}

function refuseNewerBuild(text: string, isOurs: boolean): void {
  if (text.startsWith(`{"format":${MANIFEST_FORMAT},`)) return;
  const manifest = parseJson(text);
  if (isRecord(manifest) && typeof manifest.format === "number" && (isOurs || "atoms" in manifest)) {
    refuseNewerFormat(MANIFEST_FILE, manifest.format, PACKED_FORMAT);
  }
}
