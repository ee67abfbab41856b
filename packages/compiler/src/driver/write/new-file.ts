import { closeSync, constants, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import { errorCode, isSystemError } from "@skillpress/model/error";
import type { Artifact } from "../../emit/artifact.ts";
import { JoinedFile } from "../../emit/joined-file.ts";

const NEW_FILE = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL;

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Returns its size. Never replaces a file, and leaves no partial one. */
export function createFile(file: string, artifact: Artifact): number {
  const descriptor = openSync(file, NEW_FILE, artifact.executable ? 0o777 : 0o666);
  try {
    return writeAndClose(descriptor, artifact);
  } catch (error) {
    if (isSystemError(error)) rmSync(file, { force: true });
    throw error;
  }
}

function writeAndClose(descriptor: number, artifact: Artifact): number {
  try {
    if (!(artifact instanceof JoinedFile)) return writeWhole(descriptor, artifact.content);
    let size = 0;
    artifact.forEachChunk((chunk) => {
      size += writeWhole(descriptor, chunk);
    });
    return size;
  } finally {
    closeSync(descriptor);
  }
}

/** `writeFileSync` takes longer over its options than over a small file. */
function writeWhole(descriptor: number, content: string | Uint8Array): number {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done, bytes.length - done);
  return bytes.length;
}
