import { createCipheriv, randomBytes } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, rmSync, utimesSync, writevSync } from "node:fs";
import { join } from "node:path";
import { sum } from "@skillpress/model/collections";
import { errorCode, isSystemError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { freeLater } from "../write/free-later.ts";
import { evict } from "./evict.ts";
import { cacheFolder } from "./location.ts";

/** The hash of all the bundle's code and data, filled in by the bundler. Run from source, there is none. */
declare const SKILLPRESS_CODE_HASH: string | undefined;

/** What a Buffer holds on Node 20. */
const MOST_FILE_BYTES = 4_000_000_000;
/** No system call or cipher takes over 2 GB at once. */
const MOST_AT_ONCE = 1 << 30;
const CHECKSUM_BYTES = 16;

type Entry = "units" | "recent" | "atoms" | "results" | "outline" | "last-build" | "bytecode";
type Memory = new (length: number) => ArrayBufferLike;

/**
 * One repo's files in the cache folder. Each ends with a checksum of its content and of the code that wrote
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

  /** Shared memory is for what the second thread reads too. It is slower to copy from. */
  load(entry: Entry, memory: Memory = ArrayBuffer): Buffer | undefined {
    return unlessSystemFails(() => {
      const descriptor = openSync(this.#fileOf(entry), "r");
      try {
        const bytes = roomFor(descriptor, memory);
        for (const part of inCalls([bytes]).flat()) readSync(descriptor, part);
        return this.#contentOf(entry, bytes);
      } finally {
        closeSync(descriptor);
      }
    });
  }

  /** The file has another name until it is whole. */
  save(entry: Entry, content: Uint8Array[]): void {
    if (sum(content, ({ length }) => length) > MOST_FILE_BYTES) return;
    const file = this.#fileOf(entry);
    const staged = `${file}.${randomBytes(6).toString("hex")}`;
    unlessSystemFails(() => {
      if (!writeOwnFile(staged, [...content, checksum(this.#writerOf(entry), content)])) return;
      // Renaming over a file makes some file systems wait for the disk, which a cache is not worth.
      freeLater(file, () => rmSync(file, { force: true }));
      renameWithRetrySync(staged, file);
    });
    unlessSystemFails(() => rmSync(staged, { force: true }));
    unlessSystemFails(() => evict(this.folder, this.name));
  }

  /** If a read failed or fell short, the checksum does not match. */
  #contentOf(entry: Entry, bytes: Buffer): Buffer | undefined {
    const content = bytes.subarray(0, -CHECKSUM_BYTES);
    if (!checksum(this.#writerOf(entry), [content]).equals(bytes.subarray(-CHECKSUM_BYTES))) return undefined;
    // Eviction goes by when a file was last used.
    unlessSystemFails(() => utimesSync(this.#fileOf(entry), new Date(), new Date()));
    return content;
  }

  #fileOf(entry: Entry): string {
    return join(this.folder, `${this.name}.${entry}`);
  }

  #writerOf(entry: Entry): string {
    return `${this.writer}\0${entry}`;
  }
}

/** GMAC, which processors work out several times faster than SHA-256. It guards against damage, not forgery. */
function checksum(writer: string, content: readonly Uint8Array[]): Buffer {
  const cipher = createCipheriv("aes-256-gcm", Buffer.from(sha256(writer), "hex"), Buffer.alloc(12));
  for (const part of inCalls(content).flat()) cipher.setAAD(part);
  cipher.final();
  return cipher.getAuthTag();
}

/** Returns whether all was written. */
function writeOwnFile(file: string, parts: Uint8Array[]): boolean {
  const descriptor = openSync(file, "wx", 0o600);
  try {
    return inCalls(parts).every((call) => writevSync(descriptor, call) === sum(call, ({ length }) => length));
  } finally {
    closeSync(descriptor);
  }
}

/** None for someone else's file: the folder may be open to the user's group. */
function roomFor(descriptor: number, memory: Memory): Buffer {
  const { uid, size } = fstatSync(descriptor);
  const isUsable = uid === (process.getuid?.() ?? uid) && size <= MOST_FILE_BYTES + CHECKSUM_BYTES;
  return Buffer.from(new memory(isUsable ? size : 0));
}

/** The same bytes, in lists that one call can take. */
function inCalls(parts: readonly Uint8Array[]): Uint8Array[][] {
  const calls: Uint8Array[][] = [];
  let room = 0;
  for (const part of parts) {
    for (let start = 0; start < part.length; start += MOST_AT_ONCE) {
      const piece = part.length > MOST_AT_ONCE ? part.subarray(start, start + MOST_AT_ONCE) : part;
      if (piece.length > room) {
        calls.push([]);
        room = MOST_AT_ONCE;
      }
      calls.at(-1)?.push(piece);
      room -= piece.length;
    }
  }
  return calls;
}

function unlessSystemFails<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (isSystemError(error) || errorCode(error)?.startsWith("ERR_FS_")) return undefined;
    throw error;
  }
}
