import { isRecord } from "../collections.ts";
import { decodeText } from "../decode.ts";
import { SkillpressError } from "../error.ts";
import { isSha256 } from "../hash.ts";
import { isContainedPath } from "../layout.ts";
import { sortByText } from "../text.ts";
import { parseJson, refuseNewerFormat } from "./manifest.ts";

const FORMAT = 1;
const MERGE_CONFLICT = /^<{7}.*\n([\s\S]*?)^(?:\|{7}[\s\S]*?^)?={7}\n([\s\S]*?)^>{7}.*\n/gm;

export interface GeneratedEntry {
  /** Of the file with LF line ends. There are several while it is being replaced, and after a merge conflict. */
  sha256: string[];
  /** What it was made from, by path from the root. */
  source?: string;
  /** People edit the file, and the hash is of the part that is generated. */
  partial?: true;
}

/** What `generate` has written in the record's folder. */
export interface GeneratedRecord {
  /** The subfolders that are a host's package. */
  hosts: Map<string, { lean?: true }>;
  files: Map<string, GeneratedEntry>;
}

export function emptyRecord(): GeneratedRecord {
  return { hosts: new Map(), files: new Map() };
}

/** One line for each file, so that git can merge changes to different ones. */
export function writeGeneratedRecord({ hosts, files }: GeneratedRecord): string {
  const mapping = (entries: Map<string, object>): string => {
    const sorted = sortByText([...entries], ([key]) => key);
    const lines = sorted.map(([key, value]) => `\n    ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
    return lines.length > 0 ? `{${lines.join(",")}\n  }` : "{}";
  };
  return `{\n  "format": ${FORMAT},\n  "hosts": ${mapping(hosts)},\n  "files": ${mapping(files)}\n}\n`;
}

/** Both sides of a merge conflict count, so that generating again settles it. `path` is for messages. */
export function readGeneratedRecord(bytes: Uint8Array, path: string): GeneratedRecord {
  const text = decodeText(bytes).text.replaceAll("\r\n", "\n");
  if (!text.includes("\n<<<<<<<")) return readOne(text, path);
  return joinRecords(
    readOne(text.replace(MERGE_CONFLICT, "$1"), path),
    readOne(text.replace(MERGE_CONFLICT, "$2"), path),
  );
}

/** A record that knows the files of both. */
export function joinRecords(older: GeneratedRecord, newer: GeneratedRecord): GeneratedRecord {
  const files = new Map(older.files);
  for (const [path, entry] of newer.files) {
    files.set(path, { ...entry, sha256: [...new Set([...entry.sha256, ...(older.files.get(path)?.sha256 ?? [])])] });
  }
  return { hosts: new Map([...older.hosts, ...newer.hosts]), files };
}

function readOne(text: string, path: string): GeneratedRecord {
  const data = parseJson(text);
  if (!isRecord(data) || typeof data.format !== "number") throw invalid(path, "it is not JSON with a format number");
  refuseNewerFormat(path, data.format, FORMAT);
  if (!isRecord(data.hosts) || !isRecord(data.files)) throw invalid(path, 'it lacks "hosts" or "files"');
  const [hosts, files] = [Object.entries(data.hosts), Object.entries(data.files)];
  const fault =
    hosts.find(([name, host]) => !/^[a-z][a-z0-9-]*$/.test(name) || !isRecord(host)) ??
    files.find(([file, entry]) => !isContainedPath(file) || !isEntry(entry));
  if (fault) throw invalid(path, `its entry for ${JSON.stringify(fault[0])} is not one that Skillpress writes`);
  return { hosts: new Map(hosts), files: new Map(files) } as GeneratedRecord;
}

function isEntry(entry: unknown): boolean {
  if (!isRecord(entry) || !Array.isArray(entry.sha256) || !entry.sha256.every(isSha256)) return false;
  return entry.source === undefined || (typeof entry.source === "string" && isContainedPath(entry.source));
}

function invalid(path: string, cause: string): SkillpressError {
  return new SkillpressError("invalid-generated-record", `${path} cannot be read: ${cause}.`, {
    hint: "Restore it from version control. Or delete it and the files that it lists, and run `skillpress generate`.",
  });
}
