import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { revisionOf } from "./build-revision.ts";
import { once } from "./collections.ts";
import { asListed, missingFileHint } from "./committed-build.ts";
import { decodeText } from "./decode.ts";
import { SkillpressError } from "./error.ts";
import { findChecksum, readChecksums } from "./formats/checksums.ts";
import { damagedBuild, PACKED_FORMAT, refuseNewerFormat } from "./formats/manifest.ts";
import { type PackedHead, readPackedHead, type ShardEntry } from "./formats/packed/head.ts";
import type { BuildFiles } from "./formats/packed/packed-build.ts";
import { type ReadRange, stampOf } from "./formats/packed/shard.ts";
import { CHECKSUMS_FILE, JOURNAL_FILE, MANIFEST_FILE } from "./layout.ts";
import { outdatedBuild } from "./on-latest-build.ts";
import { inPages } from "./pages.ts";
import { readInside, seekInside } from "./read-inside.ts";
import { stagedPath } from "./staging.ts";
import { formatIn } from "./stored-layout.ts";

/**
 * The files of the build that a folder held when it was opened. They never mix with a later build's: one that has
 * been replaced is refused as `outdated-build`, on which `onLatestBuild` starts again. No file stays open.
 */
export class BuildFolder implements BuildFiles {
  /** Absolute. */
  readonly dir: string;
  /** Such a build is whole at every step of a rebuild, so its journal does not count. */
  readonly isPacked: boolean;
  readonly #revision: string;
  readonly #sought = once((path: string) => findChecksum(this.checksums(), path));
  #checksums: Buffer | undefined;
  #hashes: Map<string, string> | undefined;

  constructor(dir: string) {
    this.dir = resolve(dir);
    this.#revision = revisionOf(this.dir);
    const format = formatIn(this.dir);
    refuseNewerFormat(MANIFEST_FILE, format, PACKED_FORMAT);
    this.isPacked = format === PACKED_FORMAT;
    if (!this.isPacked) this.#refuseUnfinished();
  }

  /** Nothing in the other layout. */
  head(): PackedHead | undefined {
    return this.isPacked ? readPackedHead(decodeText(this.read(MANIFEST_FILE)).text) : undefined;
  }

  /** The bytes of `SHA256SUMS`, which are read once and decide what the build is. */
  checksums(): Buffer {
    this.#checksums ??= this.readUnchecked(CHECKSUMS_FILE);
    return this.#checksums;
  }

  /** Path to hash, of every file. */
  hashes(): ReadonlyMap<string, string> {
    this.#hashes ??= readChecksums(decodeText(this.checksums()).text);
    return this.#hashes;
  }

  hashOf(path: string): string | undefined {
    if (this.#hashes) return this.#hashes.get(path);
    // Another tool may have listed the files in another order.
    return this.#sought(path) ?? this.hashes().get(path);
  }

  /** A file as the build wrote it. */
  read(path: string): Buffer {
    if (path === CHECKSUMS_FILE) return this.checksums();
    return this.find(path, (place, hash) => asListed(readInside(this.dir, place), hash)) ?? this.#refuse(path);
  }

  /** A shard is told by its stamp, so the parts that are read are not checked against a hash. */
  seek(path: string, { stamp }: ShardEntry): ReadRange {
    return inPages((start, length) => {
      const take = (read: ReadRange) => (stampOf(read) === stamp ? read(start, length) : undefined);
      return this.find(path, (place) => seekInside(this.dir, place, take)) ?? this.#refuse(path);
    });
  }

  /**
   * Gives `take` each place in the folder where a listed file may be, until it finds the file there. Nothing if it is
   * in none, and no rebuild is the cause.
   */
  find<Found>(path: string, take: (place: string, hash: string) => Found | undefined): Found | undefined {
    const hash = this.hashOf(path);
    if (!hash) throw damagedBuild(`${CHECKSUMS_FILE} does not list ${path}`);
    // It may be renamed into place between the first look and the second.
    const found = take(path, hash) ?? take(stagedPath(path, hash), hash) ?? take(path, hash);
    if (found === undefined) this.#refuseChanged();
    return found;
  }

  /** Whatever is at a path, as long as no rebuild has begun to replace files. */
  readUnchecked(path: string): Buffer {
    const bytes = readInside(this.dir, path);
    this.#refuseChanged();
    if (bytes) return bytes;
    this.#refuseUnfinished();
    throw damagedBuild(`${path} is missing, or is not a file inside ${this.dir}`, missingFileHint(path));
  }

  #refuse(path: string): never {
    // The other layout may be taking this one's place.
    this.#refuseUnfinished();
    // A plain read says so if the file is missing.
    this.readUnchecked(path);
    throw damagedBuild(`${path} is not what the build wrote`);
  }

  #refuseChanged(): void {
    if (!this.isPacked) this.#refuseUnfinished();
    if (revisionOf(this.dir) !== this.#revision) throw outdatedBuild(this.dir);
  }

  #refuseUnfinished(): void {
    if (!existsSync(join(this.dir, JOURNAL_FILE))) return;
    throw new SkillpressError("unfinished-build", `The build in ${this.dir} is being written, or was cut short.`, {
      hint: "Wait for it to end, or run `skillpress build` again to finish it.",
    });
  }
}

/** Changes whenever what a reader would get from the folder does. */
export function stateOf(dir: string): string {
  return `${revisionOf(dir)} ${existsSync(join(dir, JOURNAL_FILE)) && formatIn(dir) !== PACKED_FORMAT}`;
}
