import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import {
  LOCK_FILE,
  type LockedPack,
  type Lockfile,
  readLockfile,
  writeLockfile,
} from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { compareText } from "@skillpress/model/text";
import { Catalog } from "./catalog.ts";
import { frozenPacks } from "./frozen.ts";
import type { Network } from "./http.ts";
import { LAST_INSTALL_FILE, readLastInstall, writeLastInstall } from "./last-install.ts";
import { type EditedPack, keepOwnWork } from "./own-work.ts";
import type { PackRequest } from "./pack-request.ts";
import { applyChanges, checkFolders, otherFolders } from "./packs-folder.ts";
import { readProjectFile, withDependencies } from "./project-file.ts";
import type { Remote } from "./remote.ts";
import { allows, LATEST, solve } from "./solve.ts";
import { isIntact, unpack } from "./unpack.ts";
import { withWorkFolder } from "./work-folder.ts";

interface InstallOptions {
  root: string;
  /** Packs to add, or to move to their newest version. */
  requests: PackRequest[];
  remotes: Remote[];
  network: Network;
  /** Installs just what the lockfile says, and never writes it. */
  frozen?: boolean;
  /** Prefers the newest versions to the locked ones. */
  update?: boolean;
}

export interface InstalledPack {
  name: string;
  version: string;
  sha256: string;
  /** From the root. */
  path: string;
  direct: boolean;
  /** `restored`: it was locked at this version, and its folder was missing or altered. */
  state: "added" | "changed" | "restored" | "unchanged";
  previous?: string;
}

export interface Installation {
  packs: InstalledPack[];
  removed: { name: string; version: string }[];
  /** Those that were replaced or removed although they had been changed. */
  edited: EditedPack[];
  /** Folders among the packs that the lockfile does not list. */
  unlisted: string[];
  /** The project's file, if dependencies were written to it. */
  saved?: string;
}

export function install(options: InstallOptions): Promise<Installation> {
  return withWorkFolder(options.root, (workFolder) => installWith(workFolder, options));
}

async function installWith(workFolder: string, options: InstallOptions): Promise<Installation> {
  const { root, requests, frozen } = options;
  const lock = existsSync(join(root, LOCK_FILE)) ? readLockfile(readFileSync(join(root, LOCK_FILE))) : undefined;
  const locked = lock?.packs ?? {};
  const project = readProjectFile(root);
  const declared = project.dependencies ?? lock?.dependencies ?? {};
  const asked = Object.fromEntries(requests.map(({ name, range }) => [name, range ?? declared[name] ?? LATEST]));
  // Spread twice, so that what was asked for comes first and also wins.
  const direct = { ...asked, ...declared, ...asked };

  const catalog = new Catalog(options.remotes, locked, options.network);
  const kept = Object.entries(locked).filter(([name]) => !options.update && !(name in asked));
  const chosen = frozen
    ? frozenPacks(direct, lock)
    : await solve(direct, new Map(kept.map(([name, { version }]) => [name, version])), catalog);
  const last = readLastInstall(root);
  // A pulled lockfile no longer lists what it dropped. Such a folder is still ours if nobody has changed it.
  const dropped = Object.entries(last).filter(
    ([name, pack]) => !chosen.has(name) && isIntact(join(root, INSTALLED_FOLDER, name), pack.contentSha256),
  );
  const ours = { ...Object.fromEntries(dropped), ...locked };
  const removed = Object.entries(ours).flatMap(([name, { version }]) => (chosen.has(name) ? [] : { name, version }));
  const removedNames = removed.map(({ name }) => name);
  checkFolders(root, [...chosen.keys()], removedNames);

  const next: Lockfile = { dependencies: {}, packs: {} };
  const staged = new Map<string, string>();
  const packs: InstalledPack[] = [];
  for (const [name, pack] of [...chosen].sort(([a], [b]) => compareText(a, b))) {
    const path = `${INSTALLED_FOLDER}/${name}`;
    next.packs[name] = pack;
    if (!isIntact(join(root, path), pack.contentSha256)) {
      const folder = join(workFolder, `new-${staged.size}`);
      next.packs[name] = {
        ...pack,
        contentSha256: await stage(await catalog.download(name, pack), folder, name, chosen),
      };
      staged.set(name, folder);
    }
    const range = direct[name];
    if (range) next.dependencies[name] = range === LATEST ? `^${pack.version}` : range;
    const { version, sha256 } = pack;
    const state = stateOf(version, (last[name] ?? locked[name])?.version, staged.has(name));
    packs.push({ name, version, sha256, path, direct: name in direct, ...state });
  }

  const changed = keepOwnWork(root, [...removedNames, ...staged.keys()], [last, locked], next.packs);
  const files = new Map<string, Uint8Array>();
  const edited = !frozen && requests.length > 0 && withDependencies(project, next.dependencies);
  if (edited) files.set(project.file, edited);
  // A checkout may have given the lockfile other line ends, which is no reason to write it.
  const isLockStale = lock ? writeLockfile(lock) !== writeLockfile(next) : chosen.size > 0;
  if (!frozen && isLockStale) files.set(LOCK_FILE, Buffer.from(writeLockfile(next)));
  if (lock || chosen.size > 0) files.set(LAST_INSTALL_FILE, writeLastInstall(next.packs));
  applyChanges(root, workFolder, { removed: removedNames, staged, files });
  return {
    packs,
    removed,
    edited: changed,
    unlisted: otherFolders(root, [...chosen.keys()]),
    ...(edited && { saved: project.file }),
  };
}

/** Unpacks a tarball, checks that it is the pack that was chosen, and gives the hash of its content. */
async function stage(tarball: Buffer, folder: string, name: string, chosen: Map<string, LockedPack>): Promise<string> {
  const label = `${name} ${chosen.get(name)?.version}`;
  const { manifest, contentSha256 } = await unpack(tarball, folder).catch((error) => {
    if (!(error instanceof SkillpressError)) throw error;
    throw new SkillpressError(error.code, `${label} cannot be installed. ${error.message}`, {
      hint: "Choose another version, and tell the pack's publisher.",
    });
  });
  const held = `${manifest.name} ${manifest.version}`;
  const unmet = Object.entries(manifest.dependencies).find(([other, range]) => {
    const version = chosen.get(other)?.version;
    return !version || !allows(range, version);
  });
  if (held === label && !unmet) return contentSha256;
  const fault = held === label ? `needs ${unmet?.join(" ")}, which was not listed for it` : `holds ${held}`;
  throw new SkillpressError("manifest-mismatch", `The tarball of ${label} ${fault}.`, {
    hint: `The registry or ${LOCK_FILE} describes it wrongly. Choose another version, or restore the lockfile.`,
  });
}

function stateOf(
  version: string,
  previous: string | undefined,
  isUnpacked: boolean,
): Pick<InstalledPack, "state" | "previous"> {
  if (previous === undefined) return { state: "added" };
  if (previous !== version) return { state: "changed", previous };
  return { state: isUnpacked ? "restored" : "unchanged" };
}
