import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { LOCK_FILE, type Lockfile, readLockfile } from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { CHECKSUMS_FILE } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import { readOneBuild, refuseUnfinished } from "../check-folder.ts";
import type { Problem, Verdict } from "./compare.ts";
import { verifyFolder } from "./folder.ts";
import { verifyInstalled } from "./installed.ts";
import { INNER_CHECKSUMS } from "./pack-contents.ts";
import { verifyTarball } from "./tarball.ts";

const CHOICES = `Name a build, a release folder, a pack's .tar.gz, an installed pack, or ${INSTALLED_FOLDER}.`;

/** Checks whatever is at a path against its hashes. A folder of installed packs gives a verdict for each. */
export async function verify(path: string): Promise<Verdict[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return basename(path) === CHECKSUMS_FILE ? verify(dirname(path)) : [await verifyTarball(path)];
  const installed = installedAs(resolve(path));
  if (installed && (stats || Object.hasOwn(installed.lock.packs, installed.name))) {
    return [verifyLocked(path, installed.name, installed.lock)];
  }
  if (!stats)
    throw new SkillpressError("path-not-found", `There is nothing at ${path}.`, { hint: CHOICES, exitCode: 2 });
  if (existsSync(join(path, INNER_CHECKSUMS))) return [verifyInstalled(path, undefined)];
  const folder = readOneBuild(path, () => verifyFolder(path));
  if (folder) return [folder];
  // A first build writes its checksums last.
  refuseUnfinished(path);

  const project = basename(resolve(path)) === INSTALLED_FOLDER ? join(path, "..") : path;
  const lock = lockOf(project);
  if (lock)
    return packNames(project, lock).map((name) => verifyLocked(join(project, INSTALLED_FOLDER, name), name, lock));
  throw new SkillpressError("no-checksums", `${path} has no ${CHECKSUMS_FILE} that lists any file.`, { hint: CHOICES });
}

function lockOf(project: string): Lockfile | undefined {
  const file = join(project, LOCK_FILE);
  return existsSync(file) ? readLockfile(readFileSync(file)) : undefined;
}

/** A pack's folder is `.primes/@scope`, or `.primes/@owner/name`. */
function installedAs(path: string): { name: string; lock: Lockfile } | undefined {
  const isNested = basename(dirname(path)) !== INSTALLED_FOLDER;
  const packs = isNested ? dirname(dirname(path)) : dirname(path);
  const lock = basename(packs) === INSTALLED_FOLDER ? lockOf(dirname(packs)) : undefined;
  const name = isNested ? `${basename(dirname(path))}/${basename(path)}` : basename(path);
  return lock && (!isNested || Object.hasOwn(lock.packs, name)) ? { name, lock } : undefined;
}

/** Those that are locked, and those that are only there. */
function packNames(project: string, { packs }: Lockfile): string[] {
  const scopes = new Set(Object.keys(packs).map((name) => name.split("/")[0]));
  const strays = readdirSync(join(project, INSTALLED_FOLDER)).filter(
    (name) => name.startsWith("@") && !scopes.has(name),
  );
  return [...Object.keys(packs), ...strays].sort(compareText);
}

function verifyLocked(path: string, name: string, { packs }: Lockfile): Verdict {
  if (Object.hasOwn(packs, name)) return verifyInstalled(path, packs[name]);
  const problems: Problem[] = [{ path: ".", state: "extra", against: LOCK_FILE }];
  return { kind: "installed", path, checked: 0, against: [LOCK_FILE], problems, others: [] };
}
