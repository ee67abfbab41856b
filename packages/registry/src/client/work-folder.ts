import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, SkillpressError } from "@skillpress/model/error";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { isRunning } from "@skillpress/model/is-running";
import { removeIfEmpty } from "./packs-folder.ts";

const WORK_FOLDER = ".installing";
const OWNER_FILE = "pid";
const MAX_WAIT_MS = 60_000;
const POLL_MS = 100;
/** How long a new folder may be without its owner's file. */
const GRACE_MS = 2000;

/** Lends a folder on the same disk as the packs. One install has it at a time, and it is gone afterwards. */
export async function withWorkFolder<Result>(root: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const packs = join(root, INSTALLED_FOLDER);
  const folder = join(packs, WORK_FOLDER);
  const hadPacksFolder = existsSync(packs);
  for (let waited = 0; !take(folder, packs); waited += POLL_MS) {
    if (isAbandoned(folder)) rmSync(folder, { recursive: true, force: true });
    else if (waited < MAX_WAIT_MS) await sleep(POLL_MS);
    else {
      throw new SkillpressError("install-running", "Another install is running in this project.", {
        hint: `Wait for it. If there is none, delete ${INSTALLED_FOLDER}/${WORK_FOLDER}.`,
      });
    }
  }
  const cleanUp = (): void => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    if (!hadPacksFolder) removeIfEmpty(packs);
  };
  process.once("exit", cleanUp);
  try {
    return await work(folder);
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
}

function take(folder: string, packs: string): boolean {
  mkdirSync(packs, { recursive: true });
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  writeFileSync(join(folder, OWNER_FILE), String(process.pid));
  return true;
}

function isAbandoned(folder: string): boolean {
  try {
    const pid = Number(readFileSync(join(folder, OWNER_FILE), "utf8"));
    // In a container, each run may get the same id.
    if (pid === process.pid) return true;
    if (pid > 0) return !isRunning(pid);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") return false;
  }
  const made = statSync(folder, { throwIfNoEntry: false })?.mtimeMs;
  return made !== undefined && Date.now() - made > GRACE_MS;
}
