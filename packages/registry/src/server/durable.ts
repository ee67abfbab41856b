import { open, writeFile } from "node:fs/promises";
import { errorCode } from "@skillpress/model/error";

/** Creates a file, and returns once its bytes are on the disk. */
export function writeDurably(path: string, content: string | AsyncIterable<Uint8Array>): Promise<void> {
  return writeFile(path, content, { flag: "wx", flush: true });
}

/** A new, renamed or removed entry survives a power cut only once its folder is flushed too. */
export async function syncFolder(path: string): Promise<void> {
  // Windows cannot flush a folder.
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  try {
    await folder.sync();
  } catch (error) {
    // Nor can some network file systems.
    if (errorCode(error) !== "EINVAL" && errorCode(error) !== "ENOTSUP") throw error;
  } finally {
    await folder.close();
  }
}

/** For `catch`: a missing file or folder gives nothing, and any other fault is thrown on. */
export function ignoreMissing(error: unknown): undefined {
  if (errorCode(error) !== "ENOENT") throw error;
  return undefined;
}
