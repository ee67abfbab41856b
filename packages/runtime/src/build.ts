import { existsSync } from "node:fs";
import { join } from "node:path";
import { type AtomLookup, lookUpIn } from "@skillpress/model/atom-lookup";
import { BuildFolder } from "@skillpress/model/build-folder";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, type Manifest, readManifest } from "@skillpress/model/formats/manifest";
import { PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import { SearchIndex } from "@skillpress/model/formats/search-index";
import { CHECKSUMS_FILE, INDEX_FILE, MANIFEST_FILE, SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { OneBuild, Part } from "./build-set.ts";
import type { DomainHooks } from "./hooks/hooks.ts";
import type { BuildIndex } from "./search/joined-index.ts";
import { PackedIndex } from "./search/packed-index.ts";

/**
 * One build in either layout, open for reading. It may come from anyone, so nothing outside its folder is ever read.
 * What a rebuild has replaced is refused: new text would not match the metadata that was read before.
 */
export class Build implements OneBuild {
  /** Absolute. */
  readonly dir: string;
  readonly isPacked: boolean;
  readonly parts: readonly Part[] = [{ build: this, prefix: "", shadowed: new Set() }];
  readonly warnings: readonly string[] = [];
  readonly folder: BuildFolder;
  protected readonly packed: PackedBuild | undefined;
  #manifest: Manifest | undefined;
  #atoms: AtomLookup | undefined;

  constructor(
    dir: string,
    readonly hooks: readonly DomainHooks[] = [],
  ) {
    const folder = new BuildFolder(dir);
    const has = (path: string): boolean => existsSync(join(folder.dir, path));
    if (![MANIFEST_FILE, INDEX_FILE, CHECKSUMS_FILE].some(has)) {
      const hint = has(`dist/${INDEX_FILE}`)
        ? `Did you mean ${join(dir, "dist")}?`
        : "Run `skillpress build`, or name the build's folder with --dir or PRIME_DIR.";
      throw new SkillpressError("no-build", `There is no build in ${folder.dir}.`, { hint, exitCode: 2 });
    }
    const head = folder.head();
    this.dir = folder.dir;
    this.isPacked = head !== undefined;
    this.folder = folder;
    this.packed =
      head && new PackedBuild(head, { read: (path) => this.readFile(path), seek: folder.seek.bind(folder) });
  }

  get name(): string {
    return (this.packed?.head ?? this.manifest).name;
  }

  /** Read on first use, since it is by far the most to read. */
  get manifest(): Manifest {
    this.#manifest ??= this.packed?.manifest() ?? readManifest(decodeText(this.read(MANIFEST_FILE)).text);
    return this.#manifest;
  }

  get atoms(): AtomLookup {
    this.#atoms ??= this.packed?.atoms ?? lookUpIn(this.manifest.atoms, this.manifest.files);
    return this.#atoms;
  }

  searchIndex(): BuildIndex {
    return this.packed ? new PackedIndex(this.packed) : new SearchIndex(this.read(SEARCH_INDEX_FILE));
  }

  paths(): string[] {
    return [...this.folder.hashes().keys()];
  }

  /** Refuses now what the first answer would: a manifest that is unreadable, or a shard that is not there. */
  refuseDamaged(): void {
    void (this.packed?.shards() ?? this.manifest);
  }

  /** By its path relative to the folder. A packed build also gives the projections and the subject map. */
  read(path: string): Buffer {
    // The path comes from the manifest, which a damaged build may have filled with anything.
    if (typeof path !== "string") throw damagedBuild(`${path} is missing, or is not a file inside ${this.dir}`);
    const text = this.packed?.unpacked(path);
    return text === undefined ? this.readFile(path) : Buffer.from(text);
  }

  /** The checksums of the `prime` layout have five lines for each atom, which is too much to read for one answer. */
  protected readFile(path: string): Buffer {
    return this.packed ? this.folder.read(path) : this.folder.readUnchecked(path);
  }
}
