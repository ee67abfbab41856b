import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Lockfile, readLockfile, writeLockfile } from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { orNothing } from "@skillpress/model/or-nothing";

/** What the last install put on this disk. Unlike the lockfile, it does not change with the branch. */
export const LAST_INSTALL_FILE = `${INSTALLED_FOLDER}/.installed.yaml`;

export function writeLastInstall(packs: Lockfile["packs"]): Buffer {
  const heading = "# What `skillpress install` last put in this folder. Do not commit it.";
  return Buffer.from(writeLockfile({ dependencies: {}, packs }).replace(/^#.*/, heading));
}

/** A record that is missing or cannot be read claims nothing. */
export function readLastInstall(root: string): Lockfile["packs"] {
  return orNothing(() => readLockfile(readFileSync(join(root, LAST_INSTALL_FILE))).packs) ?? {};
}
