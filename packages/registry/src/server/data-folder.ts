import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { parseJson, refuseNewerFormat } from "@skillpress/model/formats/manifest";
import { sha256 } from "@skillpress/model/hash";
import { isRunning } from "@skillpress/model/is-running";
import { renameWithRetry } from "@skillpress/model/rename";
import { ignoreMissing, syncFolder, writeDurably } from "./durable.ts";

const FORMAT = 1;
const MARKER = "registry.json";
const MACHINE = sha256(hostname()).slice(0, 8);
const STAGED_NAME = /^([\da-f]{8})-(\d+)-[\da-f-]{36}$/;
/** Far longer than any request may last. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Everything is written under `staging` and enters the other folders by one rename, so no process needs a lock. */
export interface DataFolder {
  root: string;
  packs: string;
  tokens: string;
  staging: string;
}

export async function openDataFolder(path: string, { create }: { create: boolean }): Promise<DataFolder> {
  const root = resolve(path);
  const data = { root, packs: join(root, "packs"), tokens: join(root, "tokens"), staging: join(root, "staging") };
  const marker = await readFile(join(root, MARKER), "utf8").catch(ignoreMissing);
  if (marker !== undefined) checkFormat(marker, join(root, MARKER));
  else if (!create) {
    const hint = "Pass the --data folder that `registry serve` uses.";
    throw new SkillpressError("no-registry", `There is no registry in ${root}.`, { hint });
  }
  if (!create) return data;

  for (const folder of [data.packs, data.tokens, data.staging]) await mkdir(folder, { recursive: true });
  if (marker === undefined) {
    await placeFile(data, join(root, MARKER), { format: FORMAT });
    await syncFolder(dirname(root));
  }
  return data;
}

function checkFormat(marker: string, path: string): void {
  const format = parseStored<{ format?: unknown }>(marker, path).format;
  if (typeof format !== "number" || format < 1) throw damaged(path);
  refuseNewerFormat(path, format, FORMAT);
}

export function parseStored<Stored extends object>(text: string, path: string): Stored {
  const stored = parseJson(text);
  if (typeof stored !== "object" || stored === null) throw damaged(path);
  return stored as Stored;
}

function damaged(path: string): SkillpressError {
  return new SkillpressError("damaged-registry", `${path} is not as a Skillpress registry writes it.`, {
    hint: "Restore it from a backup, or name another folder with --data.",
  });
}

function newStagedPath(data: DataFolder): string {
  return join(data.staging, `${MACHINE}-${process.pid}-${randomUUID()}`);
}

/** Lends a new folder, and afterwards removes whatever is left of it. */
export async function withStaging<Result>(
  data: DataFolder,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = newStagedPath(data);
  await mkdir(folder);
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Writes a JSON file whole or not at all. */
export function placeFile(data: DataFolder, path: string, value: object): Promise<void> {
  return withStaging(data, async (folder) => {
    const staged = join(folder, "file");
    await writeDurably(staged, `${JSON.stringify(value, null, 2)}\n`);
    await renameWithRetry(staged, path);
    await syncFolder(dirname(path));
  });
}

/** Removes what killed processes left. Call it before this process stages anything. */
export async function sweepStaging(data: DataFolder): Promise<void> {
  for (const name of await readdir(data.staging)) {
    const path = join(data.staging, name);
    if (!(await isAbandoned(name, path))) continue;
    // Moved first: an owner that is alive after all then fails to publish, and cannot publish a half-removed folder.
    const doomed = newStagedPath(data);
    await renameWithRetry(path, doomed).catch(ignoreMissing);
    await rm(doomed, { recursive: true, force: true });
  }
}

async function isAbandoned(name: string, path: string): Promise<boolean> {
  const [, machine, pid] = STAGED_NAME.exec(name) ?? [];
  if (!machine) return false;
  // In a container, each start has the same process id.
  if (machine === MACHINE && (Number(pid) === process.pid || !isRunning(Number(pid)))) return true;
  const stats = await stat(path).catch(ignoreMissing);
  return stats !== undefined && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
}
