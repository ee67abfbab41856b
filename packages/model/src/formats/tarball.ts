import { createHash } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode, SkillpressError } from "../error.ts";
import { foldCase } from "../ids.ts";
import { CHECKSUMS_FILE, isContainedPath, PACK_FILE } from "../layout.ts";
import { formatNumber, oneLine } from "../text.ts";
import { readChecksums } from "./checksums.ts";
import { MAX_PACK_YAML_BYTES, type PackManifest, readPackYaml } from "./pack-yaml.ts";
import { damagedTarball, type TarEntry, tarEntries } from "./tar-entries.ts";

/** Where a pack holds its build. */
export const COMPILED_FOLDER = "compiled";
const COMPILED_CHECKSUMS = `${COMPILED_FOLDER}/${CHECKSUMS_FILE}`;

interface TarballLimits {
  /** Files and folders. */
  maxEntries: number;
  maxUnpackedBytes: number;
}

const TARBALL_LIMITS: TarballLimits = { maxEntries: 200_000, maxUnpackedBytes: 512 << 20 };
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;
/** The files that are read into memory, and how large each may be. */
const KEPT_FILES = new Map([
  [PACK_FILE, MAX_PACK_YAML_BYTES],
  [COMPILED_CHECKSUMS, 48 << 20],
]);

type TarballSource = Uint8Array | AsyncIterable<Uint8Array>;

interface TarballFile {
  /** Relative, with `/`, and safe to join to a folder. */
  path: string;
  size: number;
  executable: boolean;
}

interface TarballOptions {
  limits?: Partial<TarballLimits>;
  /**
   * Called as each file begins. It may return a function, which is given each piece of the content in turn.
   * The tarball may still be refused afterwards.
   */
  onFile?: (file: TarballFile) => ((piece: Buffer) => void) | undefined;
}

interface Tarball {
  /** Of the compressed bytes. */
  sha256: string;
  /** Each file's path and hash. */
  hashes: Map<string, string>;
  unpackedBytes: number;
}

interface PackTarball extends Tarball {
  manifest: PackManifest;
}

/** Streams through a `.tar.gz`. Refuses one that is unsafe or damaged (`invalid-tarball`), or `tarball-too-large`. */
export async function readTarball(source: TarballSource, { limits, onFile }: TarballOptions = {}): Promise<Tarball> {
  const { maxEntries, maxUnpackedBytes } = { ...TARBALL_LIMITS, ...limits };
  const whole = createHash("sha256");
  async function* compressed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source instanceof Uint8Array ? [source] : source) {
      whole.update(chunk);
      yield chunk;
    }
  }
  const input = compressed();
  const gunzip = createGunzip({ chunkSize: 1 << 16 });
  // Gzip stops at padding, which is still part of the hash, so the pipeline is given no way to close the input.
  const lent = { [Symbol.asyncIterator]: () => ({ next: () => input.next() }) };
  // A failure on either side reaches the loop below through `gunzip`.
  pipeline(Readable.from(lent, { highWaterMark: 1 }), gunzip, () => {});
  const hashes = new Map<string, string>();
  const taken = new Map<string, Claim>();
  let unpackedBytes = 0;
  let entries = 0;
  try {
    for await (const entry of tarEntries(gunzip)) {
      const path = safePath(entry);
      if (path) claim(taken, path, entry.type !== "Directory");
      if (Math.max(++entries, taken.size) > maxEntries) throw tooLarge(`has over ${formatNumber(maxEntries)} entries`);
      if (entry.type === "Directory") continue;
      unpackedBytes += entry.size;
      if (unpackedBytes > maxUnpackedBytes) throw tooLarge(`unpacks to over ${formatNumber(maxUnpackedBytes)} bytes`);
      const receive = onFile?.({ path, size: entry.size, executable: (entry.mode & 0o100) !== 0 });
      const hash = createHash("sha256");
      for await (const piece of entry.content) {
        hash.update(piece);
        receive?.(piece);
      }
      hashes.set(path, hash.digest("hex"));
    }
    while (!(await input.next()).done);
  } catch (error) {
    if (errorCode(error) === "Z_BUF_ERROR") throw damagedTarball("it is cut short");
    throw errorCode(error) === "Z_DATA_ERROR" ? damagedTarball("it is not valid gzip") : error;
  } finally {
    gunzip.destroy();
    input.return(undefined).catch(() => {});
  }
  return { sha256: whole.digest("hex"), hashes, unpackedBytes };
}

/** `readTarball`, and then: a valid `pack.yaml` is at the root, and `compiled/` matches its checksums if it has any. */
export async function checkPackTarball(source: TarballSource, options: TarballOptions = {}): Promise<PackTarball> {
  const kept = new Map<string, Buffer[]>();
  const tarball = await readTarball(source, {
    ...options,
    onFile(file) {
      const receive = options.onFile?.(file);
      const maxBytes = KEPT_FILES.get(file.path);
      if (maxBytes === undefined) return receive;
      if (file.size > maxBytes) throw tooLarge(`has a ${file.path} of over ${formatNumber(maxBytes)} bytes`);
      const pieces: Buffer[] = [];
      kept.set(file.path, pieces);
      return (piece) => {
        pieces.push(piece);
        receive?.(piece);
      };
    },
  });
  const packYaml = kept.get(PACK_FILE);
  if (!packYaml) {
    throw new SkillpressError("invalid-tarball", `The tarball has no ${PACK_FILE} at its root.`, {
      hint: "Use the .tar.gz that `skillpress pack` writes beside pack.yaml.",
    });
  }
  const manifest = readPackYaml(Buffer.concat(packYaml));
  for (const [name, listed] of readChecksums(Buffer.concat(kept.get(COMPILED_CHECKSUMS) ?? []).toString())) {
    const path = `${COMPILED_FOLDER}/${withoutLeadingDot(name)}`;
    const found = tarball.hashes.get(path);
    if (found === listed) continue;
    const fault = found ? "does not match its hash in" : "is missing, but is listed in";
    throw new SkillpressError("hash-mismatch", `In the tarball, ${quote(path)} ${fault} ${COMPILED_CHECKSUMS}.`, {
      hint: "It changed after it was built. Build and pack it again.",
    });
  }
  return { ...tarball, manifest };
}

/** Empty for the root folder, which `tar -C folder .` lists. */
function safePath({ path: given, type }: TarEntry): string {
  const isFolder = type === "Directory";
  if (type.endsWith("Link")) throw unsafe(given, "is a link");
  if (!isFolder && !/^(?:Old|Contiguous)?File$/.test(type)) throw unsafe(given, "is neither a file nor a folder");
  if (isFolder && /^\.\/?$/.test(given)) return "";
  const path = withoutLeadingDot(isFolder ? given.replace(/(?<=.)\/$/, "") : given);
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) throw unsafe(given, `has a path of over ${MAX_PATH_BYTES} bytes`);
  if (/^(?:\/|[a-z]:)/i.test(path)) throw unsafe(given, "is an absolute path");
  if (path.includes("\\")) throw unsafe(given, "has a backslash in its path");
  const names = path.split("/");
  if (names.includes("..")) throw unsafe(given, "has `..` in its path");
  if (!isContainedPath(path) || names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
    throw unsafe(given, "is not a usable path");
  }
  return path;
}

function withoutLeadingDot(path: string): string {
  return path.startsWith("./") ? path.slice(2) : path;
}

interface Claim {
  path: string;
  isFile: boolean;
}

/** Notes a path and the folders above it. Only folders may share a place, on any file system. */
function claim(taken: Map<string, Claim>, whole: string, isFile: boolean): void {
  for (let end = whole.length; end > 0; end = whole.lastIndexOf("/", end - 1)) {
    const next = { path: whole.slice(0, end), isFile: isFile && end === whole.length };
    const key = foldCase(next.path);
    const earlier = taken.get(key);
    if (earlier && !earlier.isFile && !next.isFile) return;
    if (earlier?.path === next.path) throw unsafe(next.path, "is there twice");
    if (earlier) throw unsafe(next.path, `would overwrite ${quote(earlier.path)} on macOS and Windows`);
    taken.set(key, next);
  }
}

function quote(path: string): string {
  return `"${oneLine(path.slice(0, 200))}"`;
}

function unsafe(path: string, fault: string): SkillpressError {
  return new SkillpressError("invalid-tarball", `The tarball is unsafe to unpack: ${quote(path)} ${fault}.`, {
    hint: "A pack holds only plain files and folders, each once, under its root. Make it with `skillpress pack`.",
  });
}

function tooLarge(fault: string): SkillpressError {
  return new SkillpressError("tarball-too-large", `The tarball ${fault}.`, {
    hint: "Leave large files out of the pack, or split it into several.",
  });
}
