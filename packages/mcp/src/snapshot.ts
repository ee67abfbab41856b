import { decodeText } from "@skillpress/model/decode";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { damagedBuild, readManifest } from "@skillpress/model/formats/manifest";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, INDEX_FILE, MANIFEST_FILE, SUB_INDEX_FOLDER } from "@skillpress/model/layout";
import { readInside } from "@skillpress/model/read-inside";
import { Build } from "@skillpress/runtime/build";
import { search } from "@skillpress/runtime/search/search";

/**
 * A build that stays readable while its folder changes. Each file is checked against the checksums that the build
 * had when it was opened, and then kept, so neither a later build's text nor a stranger's file passes for its own.
 */
export class Snapshot extends Build {
  /** The root index, then the sub-indexes. */
  readonly indexes: readonly string[];
  readonly #hashes: Map<string, string>;
  readonly #kept = new Map<string, Buffer>();

  constructor(dir: string) {
    super(dir);
    const checksums = super.read(CHECKSUMS_FILE);
    this.#kept.set(CHECKSUMS_FILE, checksums);
    this.#hashes = readChecksums(decodeText(checksums).text);
    this.indexes = [INDEX_FILE, ...[...this.#hashes.keys()].filter((path) => path.startsWith(`${SUB_INDEX_FOLDER}/`))];
    // What every answer rests on is loaded now, so that a damaged build never takes a good one's place.
    for (const path of [MANIFEST_FILE, ...this.indexes]) this.read(path);
    search(this, this.manifest.name);
  }

  override read(path: string): Buffer {
    const bytes = this.#kept.get(path) ?? this.#readChecked(path);
    this.#kept.set(path, bytes);
    return bytes;
  }

  #readChecked(path: string): Buffer {
    const hash = this.#hashes.get(path);
    if (!hash) throw damagedBuild(`${CHECKSUMS_FILE} does not list ${path}`);
    const found = readInside(this.dir, path);
    if (found) {
      if (sha256(found) === hash) return found;
      // Git may have checked the build out with other line ends.
      const { text } = decodeText(found);
      if (sha256(text) === hash) return Buffer.from(text);
    }
    // A plain read and parse name the cause where there is a better one: a rebuild, a missing file, a newer format.
    const current = super.read(path);
    if (path === MANIFEST_FILE) readManifest(decodeText(current).text);
    throw damagedBuild(`${path} is not what the build wrote`);
  }
}
