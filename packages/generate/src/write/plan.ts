import { readFileSync, type Stats } from "node:fs";
import { hasMode, OutFolder } from "@skillpress/compiler/output";
import { ancestors } from "@skillpress/compiler/repo";
import {
  emptyRecord,
  type GeneratedRecord,
  readGeneratedRecord,
  writeGeneratedRecord,
} from "@skillpress/model/formats/generated";
import { parseJson } from "@skillpress/model/formats/manifest";
import { foldCase } from "@skillpress/model/ids";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { sortByText } from "@skillpress/model/text";
import { listFiles } from "@skillpress/pack/verify/list-files";
import { bytesOf, type GeneratedFile, hashOf, withLf } from "../generated-file.ts";

/** What one folder, which has one record, is to hold. */
export interface Wanted {
  /** A real path. */
  folder: string;
  hosts: GeneratedRecord["hosts"];
  files: Map<string, GeneratedFile>;
  /** Whether this run speaks for a host's package, or with no host, for the files outside packages. */
  covers(host: string | undefined): boolean;
}

/** `blocked` means that a folder or a link is in the way, or a file where a folder must be. Nothing overrides it. */
export type Conflict = "edited" | "foreign" | "blocked";

export interface PlannedChange {
  path: string;
  state: "missing" | "stale" | "left-over";
  conflict?: Conflict;
  before?: Buffer;
  after?: GeneratedFile;
}

export interface Plan {
  wanted: Wanted;
  changes: PlannedChange[];
  unchanged: number;
  /** The record as it is on disk, as it reads, and as it is to be. */
  recordBytes?: Buffer;
  earlier: GeneratedRecord;
  record: GeneratedRecord;
  recordState?: PlannedChange["state"];
}

export function readRecord(folder: string): { bytes?: Buffer; record: GeneratedRecord } {
  const out = new OutFolder(folder);
  if (!out.stat(GENERATED_RECORD_FILE)) return { record: emptyRecord() };
  const bytes = readFileSync(out.locate(GENERATED_RECORD_FILE));
  return { bytes, record: readGeneratedRecord(bytes, out.locate(GENERATED_RECORD_FILE)) };
}

/** Decides every change to a folder without making one. */
export function planFolder(wanted: Wanted): Plan {
  const out = new OutFolder(wanted.folder);
  const { bytes: recordBytes, record: earlier } = readRecord(wanted.folder);
  const record = recordFor(wanted, earlier);
  const leftOver = [...earlier.files].flatMap(([path, { partial, sha256 }]): PlannedChange | [] => {
    if (record.files.has(path) || partial || !out.stat(path)?.isFile()) return [];
    const before = readFileSync(out.locate(path));
    return { path, state: "left-over", before, ...(!sha256.includes(hashOf(before)) && { conflict: "edited" }) };
  });

  const leaving = new Map(leftOver.map(({ path }) => [foldCase(path), path]));
  // Where the file system ignores case, what is on a path may be leaving under another spelling.
  const isLeaving = (path: string): boolean => {
    const spelling = leaving.size > 0 ? leaving.get(foldCase(path)) : undefined;
    return spelling !== undefined && out.isSameFile(path, spelling);
  };
  const isInTheWay = (folder: string): boolean => out.statParent(folder)?.isDirectory() === false && !isLeaving(folder);

  const changeTo = (path: string, after: GeneratedFile): PlannedChange | [] => {
    const found = out.stat(path);
    if (found?.isFile() && !isLeaving(path)) return compare(path, after, found, out, earlier);
    const isBlocked = found
      ? !(found.isDirectory() ? listFiles(out.locate(path)).map((file) => `${path}/${file}`) : [path]).every(isLeaving)
      : [...ancestors(path)].some((folder) => folder !== "" && isInTheWay(folder));
    return { path, state: "missing", after, ...(isBlocked && { conflict: "blocked" }) };
  };
  const changed = [...wanted.files].flatMap(([path, after]) => changeTo(path, after));
  return {
    wanted,
    changes: sortByText([...changed, ...leftOver], ({ path }) => path),
    unchanged: wanted.files.size - changed.length,
    recordBytes,
    earlier,
    record,
    recordState: stateOfRecord(recordBytes, earlier, record),
  };
}

function compare(
  path: string,
  after: GeneratedFile,
  { mode }: Stats,
  out: OutFolder,
  earlier: GeneratedRecord,
): PlannedChange | [] {
  const [before, bytes] = [readFileSync(out.locate(path)), bytesOf(after)];
  const change = { path, state: "stale", before, after } as const;
  if (before.equals(bytes) || withLf(before).equals(withLf(bytes))) {
    return after.generatedPart || hasMode(mode, after.executable) ? [] : change;
  }
  const entry = earlier.files.get(path);
  // To mark a region is to ask for its text to be replaced.
  if (after.generatedPart && !entry?.partial) return change;
  if (!entry || (entry.partial && !after.generatedPart)) return { ...change, conflict: "foreign" };
  return entry.sha256.includes(hashOf(before, after)) ? change : { ...change, conflict: "edited" };
}

/** What this run does not speak for stays as it was recorded. */
function recordFor({ hosts, files, covers }: Wanted, earlier: GeneratedRecord): GeneratedRecord {
  const hostOf = (path: string): string | undefined => path.split("/", 1).find((top) => earlier.hosts.has(top));
  const record = {
    hosts: new Map([...[...earlier.hosts].filter(([host]) => !covers(host)), ...hosts]),
    files: new Map([...earlier.files].filter(([path]) => !covers(hostOf(path)))),
  };
  // Most files are the same for every host.
  const hashes = new Map<GeneratedFile["content"], string>();
  for (const [path, file] of files) {
    const { content, source, generatedPart } = file;
    const hash = (!generatedPart && hashes.get(content)) || hashOf(bytesOf(file), file);
    if (!generatedPart) hashes.set(content, hash);
    record.files.set(path, { sha256: [hash], ...(source && { source }), ...(generatedPart && { partial: true }) });
  }
  return record;
}

function stateOfRecord(
  bytes: Buffer | undefined,
  earlier: GeneratedRecord,
  record: GeneratedRecord,
): Plan["recordState"] {
  if (record.files.size === 0) return bytes && "left-over";
  if (!bytes) return "missing";
  const [found, wanted] = [bytes.toString(), writeGeneratedRecord(record)];
  // The repo's formatter may have laid it out afresh.
  const isSame = found === wanted || (parseJson(found) !== undefined && writeGeneratedRecord(earlier) === wanted);
  return isSame ? undefined : "stale";
}
