import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { refuseNewerFormat } from "@skillpress/model/formats/manifest";
import { isSha256 } from "@skillpress/model/hash";
import { SKILLS_RECORD_FILE } from "@skillpress/model/layout";
import { replaceFile } from "@skillpress/model/replace-file";
import { compareText } from "@skillpress/model/text";

const FORMAT = 1;

/** The hash of each file as it was installed, by path from the skills folder. It tells an edited file from an old one. */
export type InstallRecord = Map<string, string>;

export function readRecord(folder: string): InstallRecord {
  const path = join(folder, SKILLS_RECORD_FILE);
  if (!existsSync(path)) return new Map();
  const data = parse(path, decodeText(readFileSync(path)).text);
  if (!isRecord(data) || typeof data.format !== "number") throw invalid(path, "it has no format number");
  refuseNewerFormat(path, data.format, FORMAT);
  if (!isRecord(data.files) || !Object.values(data.files).every(isSha256)) {
    throw invalid(path, '"files" does not map paths to hashes');
  }
  return new Map(Object.entries(data.files as Record<string, string>));
}

export function writeRecord(folder: string, record: InstallRecord): void {
  const files = Object.fromEntries([...record].sort(([a], [b]) => compareText(a, b)));
  replaceFile(join(folder, SKILLS_RECORD_FILE), Buffer.from(`${JSON.stringify({ format: FORMAT, files }, null, 2)}\n`));
}

function parse(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(path, errorMessage(error));
  }
}

function invalid(path: string, cause: string): SkillpressError {
  return new SkillpressError("invalid-skills-record", `${path} cannot be read: ${cause}.`, {
    hint: "Restore it from version control, or delete it. Without it, every file that differs counts as edited.",
  });
}
