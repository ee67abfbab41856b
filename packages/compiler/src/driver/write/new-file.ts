import {
  closeSync,
  constants,
  lstatSync,
  mkdirSync,
  openSync,
  rmSync,
  type Stats,
  writeSync,
  writevSync,
} from "node:fs";
import { sum } from "@skillpress/model/collections";
import { errorCode, isSystemError } from "@skillpress/model/error";
import type { Artifact } from "../../emit/artifact.ts";

const NEW_FILE = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL;

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Never replaces a file, and leaves no partial one. */
export function createFile(file: string, artifact: Artifact): Stats {
  const descriptor = openSync(file, NEW_FILE, artifact.executable ? 0o777 : 0o666);
  try {
    writeAndClose(descriptor, artifact);
    return lstatSync(file);
  } catch (error) {
    if (isSystemError(error)) rmSync(file, { force: true });
    throw error;
  }
}

function writeAndClose(descriptor: number, artifact: Artifact): void {
  try {
    const { parts } = artifact;
    const done = parts ? writevSync(descriptor, parts) : 0;
    // A write that is cut short tells why only when it is tried again.
    if (!parts || done < sum(parts, ({ length }) => length)) writeRest(descriptor, artifact.content, done);
  } finally {
    closeSync(descriptor);
  }
}

/** `writeFileSync` takes longer over its options than over a small file. */
function writeRest(descriptor: number, content: string | Uint8Array, start: number): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = start; done < bytes.length; ) done += writeSync(descriptor, bytes, done, bytes.length - done);
}
