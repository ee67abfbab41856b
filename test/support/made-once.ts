import { existsSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tempRepo } from "./repo.ts";

/** A folder that the first test file to ask fills for the whole run. Tests only read it. */
export function madeOnce(name: string, fill: (folder: string) => void): string {
  const folder = join(tmpdir(), name);
  if (existsSync(folder)) return folder;
  const draft = tempRepo();
  fill(draft);
  // Another test file may have made it meanwhile.
  if (!existsSync(folder)) renameSync(draft, folder);
  return folder;
}
