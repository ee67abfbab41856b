import { lstatSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { orNothing } from "@skillpress/model/or-nothing";
import { readInside } from "@skillpress/model/read-inside";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";

export interface Change {
  /** From the root, with `/`. */
  path: string;
  state: "created" | "updated" | "kept";
  detail: string;
  /** The whole new file, unless it is kept. */
  bytes?: Uint8Array;
}

export interface Warning {
  code: string;
  message: string;
}

export function created(path: string, text: string, detail: string): Change {
  return { path, state: "created", detail, bytes: Buffer.from(text) };
}

export function kept(path: string, detail = "already there"): Change {
  return { path, state: "kept", detail };
}

/** A symlink that points at nothing takes its path too. */
export function isTaken(folder: string, path: string): boolean {
  return orNothing(() => lstatSync(join(folder, path))) !== undefined;
}

/** The text of a file that is only consulted. Empty if there is none. */
export function textIn(folder: string, path: string): string {
  return decodeText(readInside(folder, path) ?? new Uint8Array()).text;
}

/** The bytes of a file that is about to be added to, if it exists. */
export function readToEdit(root: string, path: string): Buffer | undefined {
  const bytes = readInside(root, path);
  if (bytes || !isTaken(root, path)) return bytes;
  throw blocked(path, "it is a folder, or a symlink that leads to no file in the root");
}

/** Finds what would stop a write, so that no write has been made by then. */
export function refuseBlocked(repo: string, root: string, path: string): void {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = parts.slice(0, depth).join("/");
    if (readInside(repo, pathInside(repo, join(root, folder)) ?? "")) throw blocked(path, `${folder} is a file`);
  }
  if (pathInside(repo, realFuturePath(join(root, path))) === undefined) {
    throw blocked(path, "a symlink leads out of the repo");
  }
}

function blocked(path: string, cause: string): SkillpressError {
  return new SkillpressError("path-blocked", `${path} cannot be written: ${cause}.`, {
    hint: "Move that out of the way, and run init again. Nothing was changed.",
  });
}
