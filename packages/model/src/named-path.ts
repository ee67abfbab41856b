import { readFileSync, statSync } from "node:fs";
import { errorCode, errorMessage, SkillpressError } from "./error.ts";
import { orNothing } from "./or-nothing.ts";

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };

export function isFolder(path: string): boolean {
  return orNothing(() => statSync(path))?.isDirectory() === true;
}

export function pathNotFound(message: string, hint: string): SkillpressError {
  return new SkillpressError("path-not-found", message, { hint, exitCode: 2 });
}

/** Refuses a path that the user gave for a folder, if it is none. */
export function requireFolder(path: string, hint: string, label = path): void {
  if (!isFolder(path)) throw pathNotFound(`${label} is not a folder.`, hint);
}

/** A file that the user named. */
export function readNamedFile(file: string, hint: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const cause = CAUSES[errorCode(error) ?? ""] ?? errorMessage(error);
    const code = errorCode(error) === "ENOENT" ? "path-not-found" : "unreadable-file";
    throw new SkillpressError(code, `Cannot read ${file}: ${cause}.`, { hint, exitCode: 2, details: { file } });
  }
}
