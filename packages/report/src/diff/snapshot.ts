import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Atom } from "@skillpress/model/atom";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { readManifest } from "@skillpress/model/formats/manifest";
import { type PackInfo, readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { COMPILED_FOLDER, checkPackTarball } from "@skillpress/model/formats/tarball";
import {
  CHECKSUMS_FILE,
  INDEX_FILE,
  isContainedPath,
  JOURNAL_FILE,
  MANIFEST_FILE,
  PACK_FILE,
  SOURCES_FOLDER,
} from "@skillpress/model/layout";
import { listWords } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { Build } from "@skillpress/runtime/build";
import { mayHoldVersion } from "./versionless.ts";

/** One side of a comparison. Paths are relative to the build. */
export interface Snapshot {
  pack: PackInfo;
  atoms: Atom[];
  indexTokens: number;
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
    if ([MANIFEST_FILE, JOURNAL_FILE].some((file) => existsSync(join(folder, file)))) return fromFolder(folder);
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
  const build = new Build(folder);
  const text = (path: string): string => decodeText(build.read(path)).text;
  return {
    atoms: build.manifest.atoms,
    pack: readPackYaml(build.read(PACK_FILE), join(folder, PACK_FILE)),
    indexTokens: countTokens(text(INDEX_FILE)),
    hashes: readChecksums(text(CHECKSUMS_FILE)),
    text,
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
  const { manifest: pack, hashes } = await checkPackTarball(createReadStream(file), {
    onFile({ path: whole, executable }) {
      if (!whole.startsWith(prefix)) return undefined;
      const path = whole.slice(prefix.length);
      if (executable) executables.add(path);
      const isWanted = path.startsWith(`${SOURCES_FOLDER}/`)
        ? mayHoldVersion(path)
        : [MANIFEST_FILE, INDEX_FILE].includes(path);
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
  const text = (path: string): string => decodeText(Buffer.concat(kept.get(path) ?? [])).text;
  return {
    pack,
    atoms: readManifest(text(MANIFEST_FILE)).atoms,
    indexTokens: countTokens(text(INDEX_FILE)),
    hashes: new Map(
      [...hashes].flatMap(([path, hash]) =>
        path.startsWith(prefix) ? [[path.slice(prefix.length), hash] as const] : [],
      ),
    ),
    text,
    isExecutable: (path) => executables.has(path),
  };
}

function noBuild(message: string, hint: string): SkillpressError {
  return new SkillpressError("no-build", message, { hint, exitCode: 2 });
}
