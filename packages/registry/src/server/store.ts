import { mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { PackManifest } from "@skillpress/model/formats/pack-yaml";
import { sha256 } from "@skillpress/model/hash";
import { renameWithRetry } from "@skillpress/model/rename";
import compare from "semver/functions/compare.js";
import prerelease from "semver/functions/prerelease.js";
import { type DataFolder, parseStored } from "./data-folder.ts";
import { ignoreMissing, syncFolder, writeDurably } from "./durable.ts";

export const TARBALL_FILE = "pack.tar.gz";
const RELEASE_FILE = "release.json";
const FOLDER_NAME = /^[a-z\d-]*_[\da-f]{32}$/;

/** One published version. */
export interface Release {
  manifest: PackManifest;
  sha256: string;
  /** Of the tarball, in bytes. */
  size: number;
  published_at: string;
}

/** The published packs: a folder for each, and in it a folder for each version. */
export class Store {
  readonly #root: string;
  /** By folder. A release never changes; what is absent is asked of the disk again, since another process may add it. */
  readonly #releases = new Map<string, Release>();

  constructor(data: DataFolder) {
    this.#root = data.packs;
  }

  release(name: string, version: string): Promise<Release | undefined> {
    return this.#read(this.#folderOf(name, version));
  }

  /** Lowest version first. */
  releases(name: string): Promise<Release[]> {
    return this.#readAll(join(this.#root, folderName(name)));
  }

  async latestOfEach(): Promise<Release[]> {
    const packs = await Promise.all((await subfolders(this.#root)).map((folder) => this.#readAll(folder)));
    return packs.flatMap((releases) => latestOf(releases) ?? []);
  }

  tarballPath({ manifest }: Release): string {
    return join(this.#folderOf(manifest.name, manifest.version), TARBALL_FILE);
  }

  /** Publishes a staged folder that holds the flushed tarball. False if the version exists. */
  async add(staged: string, release: Release): Promise<boolean> {
    const folder = this.#folderOf(release.manifest.name, release.manifest.version);
    await writeDurably(join(staged, RELEASE_FILE), `${JSON.stringify(release, null, 2)}\n`);
    await syncFolder(staged);
    await mkdir(dirname(folder), { recursive: true });
    // No system renames a folder onto one that has files, so of any number of publishers exactly one gets through.
    const added = await renameWithRetry(staged, folder).then(
      () => true,
      async (error) => {
        if (await this.#read(folder)) return false;
        throw error;
      },
    );
    await syncFolder(dirname(folder));
    await syncFolder(this.#root);
    return added;
  }

  #folderOf(name: string, version: string): string {
    // Semver ranks `1.0.0+a` and `1.0.0+b` equal, so they are one version.
    return join(this.#root, folderName(name), folderName(version.split("+", 1).join("")));
  }

  async #read(folder: string): Promise<Release | undefined> {
    const known = this.#releases.get(folder);
    if (known) return known;
    const path = join(folder, RELEASE_FILE);
    const text = await readFile(path, "utf8").catch(ignoreMissing);
    if (text === undefined) return undefined;
    const release = parseStored<Release>(text, path);
    this.#releases.set(folder, release);
    return release;
  }

  async #readAll(packFolder: string): Promise<Release[]> {
    const releases: Release[] = [];
    for (const folder of await subfolders(packFolder)) {
      const release = await this.#read(folder);
      if (release) releases.push(release);
    }
    return releases.sort((a, b) => compare(a.manifest.version, b.manifest.version));
  }
}

/** Takes releases in rising order. A prerelease is the latest only while there is nothing else. */
export function latestOf(releases: Release[]): Release | undefined {
  return releases.findLast(({ manifest }) => !prerelease(manifest.version)) ?? releases.at(-1);
}

/** A readable start, then a hash: texts that differ only in case or script stay apart on every file system. */
function folderName(text: string): string {
  // Without dots, since Windows reserves names such as `con.x`.
  const readable = (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-").slice(0, 32);
  return `${readable}_${sha256(text).slice(0, 32)}`;
}

async function subfolders(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  return names.filter((name) => FOLDER_NAME.test(name)).map((name) => join(folder, name));
}
