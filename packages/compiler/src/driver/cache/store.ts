import { randomBytes } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, utimesSync, writev, writevSync } from "node:fs";
import { join } from "node:path";
import { sum } from "@skillpress/model/collections";
import { errorCode, isSystemError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";
import { evict } from "./evict.ts";
import { cacheFolder } from "./location.ts";
import { SEAL_BYTES, Seal } from "./seal.ts";

/** The hash of all the bundle's code and data, filled in by the bundler. Run from source, there is none. */
declare const SKILLPRESS_CODE_HASH: string | undefined;

/** What one system call can read. */
const MOST_FILE_BYTES = 2_000_000_000;

type Entry = "units" | "recent" | "atoms" | "receipt" | "bytecode";

/** A file of the cache, open under another name until it is whole. */
interface Staged {
  file: string;
  path: string;
  descriptor: number;
  parts: Uint8Array[];
}

/**
 * One repo's files in the cache folder. Each ends with a seal: a checksum of its content and of the code that wrote
 * it. One that is damaged, or from any other version, is therefore only a miss, as is one that cannot be read or written.
 */
export class CacheStore {
  static open(root: string, out: string): CacheStore | undefined {
    return CacheStore.#openFor(root, [root, out]);
  }

  /** For what depends on no repo. `untrusted` are the paths that the cache folder may not lie in. */
  static forBytecode(untrusted: string[]): CacheStore | undefined {
    return CacheStore.#openFor(undefined, untrusted);
  }

  static #openFor(root: string | undefined, untrusted: string[]): CacheStore | undefined {
    if (typeof SKILLPRESS_CODE_HASH === "undefined") return undefined;
    const folder = cacheFolder(untrusted);
    // Node's version decides what its Unicode tables hold, and how V8 serialises.
    const writer = [SKILLPRESS_CODE_HASH, process.version, process.platform, process.arch, root].join("\0");
    return folder === undefined ? undefined : new CacheStore(folder, sha256(root ?? writer).slice(0, 32), writer);
  }

  private constructor(
    private readonly folder: string,
    private readonly name: string,
    private readonly writer: string,
  ) {}

  load(entry: Entry): Buffer | undefined {
    const file = this.#fileOf(entry);
    const bytes = unlessSystemFails(() => readOwnFile(file));
    if (!bytes) return undefined;
    const content = bytes.subarray(0, -SEAL_BYTES);
    if (!this.#startSeal(entry).add(content).close().equals(bytes.subarray(-SEAL_BYTES))) return undefined;
    // Eviction goes by when a file was last used.
    unlessSystemFails(() => utimesSync(file, new Date(), new Date()));
    return content;
  }

  save(entry: Entry, parts: Uint8Array[]): void {
    const staged = this.#stage(entry, parts);
    if (staged)
      this.#land(
        staged,
        unlessSystemFails(() => writevSync(staged.descriptor, staged.parts)),
      );
  }

  /** The same, but the system writes it while the caller goes on. */
  async saveAside(entry: Entry, parts: Uint8Array[]): Promise<void> {
    const staged = this.#stage(entry, parts);
    if (!staged) return;
    const { descriptor } = staged;
    this.#land(staged, await new Promise((resolve) => writev(descriptor, staged.parts, (_, bytes) => resolve(bytes))));
  }

  #stage(entry: Entry, content: Uint8Array[]): Staged | undefined {
    const file = this.#fileOf(entry);
    const path = `${file}.${randomBytes(6).toString("hex")}`;
    const seal = this.#startSeal(entry);
    for (const part of content) seal.add(part);
    const parts = [...content, seal.close()];
    return unlessSystemFails(() => ({ file, path, parts, descriptor: openSync(path, "wx", 0o600) }));
  }

  #land({ file, path, parts, descriptor }: Staged, bytesWritten: number | undefined): void {
    unlessSystemFails(() => {
      closeSync(descriptor);
      if (bytesWritten !== sum(parts, ({ length }) => length)) return;
      // Renaming over a file makes some file systems wait for the disk, which a cache is not worth.
      rmSync(file, { force: true });
      renameSync(path, file);
    });
    unlessSystemFails(() => rmSync(path, { force: true }));
    unlessSystemFails(() => evict(this.folder));
  }

  #fileOf(entry: Entry): string {
    return join(this.folder, `${this.name}.${entry}`);
  }

  #startSeal(entry: Entry): Seal {
    return new Seal(`${this.writer}\0${entry}`);
  }
}

/** The folder may be open to the user's group. The memory is shared, since the second thread reads units too. */
function readOwnFile(file: string): Buffer | undefined {
  const descriptor = openSync(file, "r");
  try {
    const { uid, size } = fstatSync(descriptor);
    if (uid !== (process.getuid?.() ?? uid) || size > MOST_FILE_BYTES) return undefined;
    const bytes = Buffer.from(new SharedArrayBuffer(size));
    // If fewer bytes come, the seal does not match.
    readSync(descriptor, bytes);
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

function unlessSystemFails<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (isSystemError(error) || errorCode(error)?.startsWith("ERR_FS_")) return undefined;
    throw error;
  }
}
