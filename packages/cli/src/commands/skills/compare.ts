import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import { sha256 } from "@skillpress/model/hash";
import type { InstallRecord } from "./record.ts";
import { shippedFiles } from "./shipped.ts";

/**
 * The most pressing first. `edited`: the user changed what we still ship. `conflict`: both sides changed it, or it
 * never came from us.
 */
const STATES = ["conflict", "outdated", "missing", "edited", "current"] as const;
type State = (typeof STATES)[number];

interface ComparedFile {
  path: string;
  bytes: Buffer;
  hash: string;
  state: State;
}

interface ComparedSkill {
  state: State;
  files: ComparedFile[];
  /** Files that we installed and no longer ship, and that the user has not edited. */
  retired: string[];
}

/** Compares a project's copy of a skill with the shipped one, and with what was installed. */
export function compareSkill(name: string, folder: string, record: InstallRecord): ComparedSkill {
  const shipped = shippedFiles(name);
  const files = [...shipped].map(([path, bytes]): ComparedFile => {
    const hash = textHash(bytes);
    return { path, bytes, hash, state: fileState(hash, hashAt(join(folder, path)), record.get(path)) };
  });
  const retired = [...record]
    .filter(([path, hash]) => isInSkill(path, name) && !shipped.has(path) && hashAt(join(folder, path)) === hash)
    .map(([path]) => path);
  return { state: skillState(files, retired), files, retired };
}

/** The record may have come with a clone, so a path in it is not trusted to stay in the folder. */
export function isInSkill(path: string, name: string): boolean {
  const [first, ...rest] = path.split(/[\\/]/);
  return first === name && rest.length > 0 && !rest.includes("..");
}

function fileState(shipped: string, found?: string, installed?: string): State {
  if (found === undefined) return "missing";
  if (found === shipped) return "current";
  if (found === installed) return "outdated";
  return installed === shipped ? "edited" : "conflict";
}

function skillState(files: readonly ComparedFile[], retired: readonly string[]): State {
  const states = new Set(files.map(({ state }) => state));
  const isPartial = states.has("missing") && states.size > 1;
  if (isPartial || retired.length > 0) states.add("outdated");
  return STATES.find((state) => states.has(state)) ?? "current";
}

function hashAt(path: string): string | undefined {
  return existsSync(path) ? textHash(readFileSync(path)) : undefined;
}

/** A checkout that changes line ends, or an editor that adds a BOM, is not an edit. */
function textHash(bytes: Uint8Array): string {
  return sha256(decodeText(bytes).text);
}
