import { createHash, type Hash, randomBytes } from "node:crypto";
import { closeSync, fstatSync, openSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode, isSystemError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";
import { freeLater } from "../write/free-later.ts";
import { evict } from "./evict.ts";
import { cacheFolder } from "./location.ts";

/** The hash of all the bundle's code and data, filled in by the bundler. Run from source, there is none. */
declare const SKILLPRESS_CODE_HASH: string | undefined;

const SEAL_BYTES = 32;

type Entry = "units" | "recent" | "receipt";

/**
 * One repo's files in the cache folder. Each ends with a seal: the hash of its content and of the code that wrote
 * it. One that is damaged, or from any other version, is therefore only a miss, as is one that cannot be read or written.
 */
export class CacheStore {
  static open(root: string, out: string): CacheStore | undefined {
    if (typeof SKILLPRESS_CODE_HASH === "undefined") return undefined;
    const folder = cacheFolder(root, out);
    // Node's version decides what its Unicode tables hold, and how V8 serialises.
    const writer = [SKILLPRESS_CODE_HASH, process.version, process.platform, process.arch, root].join("\0");
    return folder === undefined ? undefined : new CacheStore(folder, sha256(root).slice(0, 32), writer);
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
    if (!this.#startSeal(entry).update(content).digest().equals(bytes.subarray(-SEAL_BYTES))) return undefined;
    // Eviction goes by when a file was last used.
    unlessSystemFails(() => utimesSync(file, new Date(), new Date()));
    return content;
  }

  save(entry: Entry, parts: Iterable<Uint8Array>): void {
    const file = this.#fileOf(entry);
    const staged = `${file}.${randomBytes(6).toString("hex")}`;
    unlessSystemFails(() => {
      const descriptor = openSync(staged, "wx", 0o600);
      try {
        const seal = this.#startSeal(entry);
        for (const part of parts) {
          seal.update(part);
          writeFileSync(descriptor, part);
        }
        writeFileSync(descriptor, seal.digest());
      } finally {
        closeSync(descriptor);
      }
      // Renaming over a file makes some file systems wait for the disk, which a cache is not worth.
      freeLater(file, () => rmSync(file, { force: true }));
      renameSync(staged, file);
    });
    unlessSystemFails(() => rmSync(staged, { force: true }));
    unlessSystemFails(() => evict(this.folder));
  }

  #fileOf(entry: Entry): string {
    return join(this.folder, `${this.name}.${entry}`);
  }

  #startSeal(entry: Entry): Hash {
    return createHash("sha256").update(`${this.writer}\0${entry}\0`);
  }
}

/** The folder may be open to the user's group. */
function readOwnFile(file: string): Buffer | undefined {
  const descriptor = openSync(file, "r");
  try {
    return !process.getuid || fstatSync(descriptor).uid === process.getuid() ? readFileSync(descriptor) : undefined;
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
