import { renameSync } from "node:fs";
import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./error.ts";

const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];
const IN_USE = new Set(["EPERM", "EACCES", "EBUSY"]);

/**
 * Renames a file or folder. Windows refuses while a virus scanner or an indexer has it open, so there it tries again.
 * Not `graceful-fs`, which retries neither a synchronous rename nor one that replaces a file.
 */
export function renameWithRetrySync(from: string, to: string): void {
  for (let tries = 0; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseOrThrow(error, tries));
    }
  }
}

export async function renameWithRetry(from: string, to: string): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await rename(from, to);
    } catch (error) {
      await sleep(pauseOrThrow(error, tries));
    }
  }
}

function pauseOrThrow(error: unknown, tries: number): number {
  const pause = PAUSES_MS[tries];
  if (pause === undefined || process.platform !== "win32" || !IN_USE.has(errorCode(error) ?? "")) throw error;
  return pause;
}
