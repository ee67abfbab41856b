import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Atom, LEVELS } from "@skillpress/model/atom";
import { BuildFolder } from "@skillpress/model/build-folder";
import { once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, readManifest } from "@skillpress/model/formats/manifest";
import { type PackInfo, readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { readPackedHead } from "@skillpress/model/formats/packed/head";
import { type BuildFiles, PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import { projectionsIn } from "@skillpress/model/formats/packed/projections";
import { COMPILED_FOLDER, checkPackTarball } from "@skillpress/model/formats/tarball";
import { sha256 } from "@skillpress/model/hash";
import {
  INDEX_FILE,
  isContainedPath,
  isShardPath,
  JOURNAL_FILE,
  MANIFEST_FILE,
  PACK_FILE,
  SOURCES_FOLDER,
} from "@skillpress/model/layout";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { listWords } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { mayHoldVersion } from "./versionless.ts";

/** One side of a comparison. Paths are relative to the build. */
export interface Snapshot {
  pack: PackInfo;
  atoms: Atom[];
  indexTokens: number;
  /** Absent for the `prime` layout. */
  packed?: PackedBuild;
  /** Of its files, and in either layout of each projection. */
  hashes: ReadonlyMap<string, string>;
  /** The text of a source file that may hold a version. */
  text(path: string): string;
  /** Undefined where the file system cannot say. */
  isExecutable(path: string): boolean | undefined;
}

const SIDES = "Name a build folder such as dist, a pack's .tar.gz, or the release folder that holds it.";

export async function readSnapshot(path: string): Promise<Snapshot> {
  if (!existsSync(path)) throw noBuild(`${path} does not exist.`, SIDES);
  if (!statSync(path).isDirectory()) return fromTarball(path);
  for (const folder of [path, join(path, COMPILED_FOLDER)]) {
    if ([MANIFEST_FILE, JOURNAL_FILE].some((file) => existsSync(join(folder, file))))
      return onLatestBuild(() => fromFolder(folder));
  }
  const dist = join(path, "dist");
  if (existsSync(join(dist, MANIFEST_FILE))) throw noBuild(`There is no build in ${path}.`, `Did you mean ${dist}?`);
  const [tarball, ...others] = readdirSync(path)
    .filter((name) => /\.(?:tar\.gz|tgz)$/i.test(name))
    .sort();
  if (tarball && others.length === 0) return fromTarball(join(path, tarball));
  if (tarball) throw noBuild(`${path} holds several tarballs.`, `Name one: ${listWords([tarball, ...others], "or")}.`);
  throw noBuild(`There is no build in ${path}.`, SIDES);
}

function fromFolder(folder: string): Snapshot {
  const build = new BuildFolder(folder);
  const read = once((path: string) => (build.isPacked ? build.read(path) : build.readUnchecked(path)));
  const hashes = new Map(build.hashes());
  // Now, since a rebuild may take them away.
  if (build.isPacked) for (const path of hashes.keys()) if (mayHoldVersion(path)) read(path);
  return {
    ...contentsOf({ read }, hashes),
    pack: readPackYaml(read(PACK_FILE), join(folder, PACK_FILE)),
    isExecutable(path) {
      if (process.platform === "win32" || !isContainedPath(path)) return undefined;
      const stats = statSync(join(folder, path), { throwIfNoEntry: false });
      return stats && (stats.mode & 0o100) !== 0;
    },
  };
}

async function fromTarball(file: string): Promise<Snapshot> {
  const prefix = `${COMPILED_FOLDER}/`;
  const kept = new Map<string, Buffer[]>();
  const executables = new Set<string>();
  let hasAtomFolders = false;
  const { manifest: pack, hashes } = await checkPackTarball(createReadStream(file), {
    onFile({ path: whole, executable }) {
      if (!whole.startsWith(prefix)) return undefined;
      const path = whole.slice(prefix.length);
      if (executable) executables.add(path);
      hasAtomFolders ||= path.startsWith("@");
      // A packed build's text is in its shards and its sources.
      const isWanted = path.startsWith(`${SOURCES_FOLDER}/`)
        ? !hasAtomFolders || mayHoldVersion(path)
        : [MANIFEST_FILE, INDEX_FILE].includes(path) || isShardPath(path);
      if (!isWanted) return undefined;
      const pieces: Buffer[] = [];
      kept.set(path, pieces);
      return (piece) => void pieces.push(piece);
    },
  }).catch((error: unknown) => {
    if (!(error instanceof SkillpressError)) throw error;
    // There are two sides, so say which.
    throw new SkillpressError(error.code, `${file}: ${error.message}`, { hint: error.hint ?? SIDES });
  });
  if (!kept.has(MANIFEST_FILE)) {
    throw noBuild(`${file} holds no Skillpress build.`, "Unpack it, run `skillpress build` there, and name that dist.");
  }
  const read = (path: string): Buffer => {
    const pieces = kept.get(path);
    if (!pieces) throw damagedBuild(`${file} has no ${prefix}${path}`);
    return Buffer.concat(pieces);
  };
  const inBuild = [...hashes].filter(([path]) => path.startsWith(prefix));
  return {
    ...contentsOf({ read }, new Map(inBuild.map(([path, hash]) => [path.slice(prefix.length), hash]))),
    pack,
    isExecutable: (path) => executables.has(path),
  };
}

function contentsOf(files: BuildFiles, hashes: Map<string, string>): Omit<Snapshot, "pack" | "isExecutable"> {
  const text = (path: string): string => decodeText(files.read(path)).text;
  const manifest = text(MANIFEST_FILE);
  const head = readPackedHead(manifest);
  const packed = head && new PackedBuild(head, files);
  const { atoms } = packed?.manifest() ?? readManifest(manifest);
  for (const shard of packed?.shards() ?? []) {
    for (const { atom, text } of projectionsIn(shard, files)) {
      for (const level of LEVELS) hashes.set(atom.projection[level], sha256(text[level]));
    }
  }
  return { atoms, indexTokens: countTokens(text(INDEX_FILE)), packed, hashes, text };
}

function noBuild(message: string, hint: string): SkillpressError {
  return new SkillpressError("no-build", message, { hint, exitCode: 2 });
}
