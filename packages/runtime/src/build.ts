import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { revisionOf } from "@skillpress/model/build-revision";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, type Manifest, readManifest } from "@skillpress/model/formats/manifest";
import { readPackedHead } from "@skillpress/model/formats/packed/head";
import { PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import { readShard } from "@skillpress/model/formats/packed/shard-contents";
import { draftSearchIndex, finishSearchIndex, writeSearchRecord } from "@skillpress/model/formats/write-search-index";
import { CHECKSUMS_FILE, INDEX_FILE, JOURNAL_FILE, MANIFEST_FILE, SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import { readInside } from "@skillpress/model/read-inside";
import { sortByText } from "@skillpress/model/text";
import type { BuildSet, Part } from "./build-set.ts";
import type { DomainHooks } from "./hooks/hooks.ts";

/**
 * One build, open for reading. It may come from anyone, so nothing outside its folder is ever read. Once the folder
 * is rebuilt, reading is refused: new text would not match the metadata that was read before.
 */
export class Build implements BuildSet {
  /** Absolute. */
  readonly dir: string;
  readonly parts: readonly Part[] = [{ build: this, prefix: "", shadowed: [] }];
  readonly warnings: readonly string[] = [];
  readonly #revision: string;
  #manifest: Manifest | undefined;
  readonly #packed: PackedBuild | undefined;

  constructor(
    dir: string,
    readonly hooks: readonly DomainHooks[] = [],
  ) {
    this.dir = resolve(dir);
    this.#revision = revisionOf(this.dir);
    this.#refuseUnfinished();
    if (![MANIFEST_FILE, INDEX_FILE, CHECKSUMS_FILE].some((file) => this.#has(file))) {
      const hint = this.#has(`dist/${INDEX_FILE}`)
        ? `Did you mean ${join(dir, "dist")}?`
        : "Run `skillpress build`, or name the build's folder with --dir or PRIME_DIR.";
      throw new SkillpressError("no-build", `There is no build in ${this.dir}.`, { hint, exitCode: 2 });
    }
    const head = this.#has("atoms") ? readPackedHead(decodeText(this.#readStored(MANIFEST_FILE)).text) : undefined;
    this.#packed = head && new PackedBuild(head, { read: (path) => this.#readStored(path) });
  }

  /** Read on first use: it is by far the largest file. */
  get manifest(): Manifest {
    this.#manifest ??= this.#packed?.manifest() ?? readManifest(decodeText(this.read(MANIFEST_FILE)).text);
    return this.#manifest;
  }

  /** Whether the folder has been rebuilt since it was opened, or is being. Cheap enough to ask before every use. */
  get outdated(): boolean {
    return this.#has(JOURNAL_FILE) || revisionOf(this.dir) !== this.#revision;
  }

  /** A file that the build should have, by its path relative to the folder. */
  read(path: string): Buffer {
    if (this.#packed && path === SEARCH_INDEX_FILE) {
      const all = sortByText(
        this.#packed.shards().flatMap((shard) => readShard(shard).atoms),
        ({ atom }) => atom.id,
      );
      const atoms = all.map(({ atom }) => atom);
      const draft = draftSearchIndex(
        atoms,
        all.map(({ terms }) => terms.lengths),
        atoms.map(writeSearchRecord),
      );
      return Buffer.from(
        finishSearchIndex(
          draft,
          all.map(({ terms }) => terms.counts),
        ),
      );
    }
    const text = this.#packed?.unpacked(path);
    return text === undefined ? this.#readStored(path) : Buffer.from(text);
  }

  #readStored(path: string): Buffer {
    // The path comes from the manifest, which a damaged build may have filled with anything.
    const bytes = typeof path === "string" ? readInside(this.dir, path) : undefined;
    // A rebuild may have begun since the folder was opened.
    if (this.outdated) {
      this.#refuseUnfinished();
      throw new SkillpressError("outdated-build", `${this.dir} was rebuilt after it was opened.`, {
        hint: "Try again, on the new build.",
      });
    }
    if (!bytes) throw damagedBuild(`${path} is missing, or is not a file inside ${this.dir}`);
    return bytes;
  }

  #has(path: string): boolean {
    return existsSync(join(this.dir, path));
  }

  #refuseUnfinished(): void {
    if (!this.#has(JOURNAL_FILE)) return;
    throw new SkillpressError("unfinished-build", `The build in ${this.dir} is being written, or was cut short.`, {
      hint: "Wait for it to end, or run `skillpress build` again to finish it.",
    });
  }
}
