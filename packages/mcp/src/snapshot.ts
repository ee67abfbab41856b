import { INDEX_FILE, SUB_INDEX_FOLDER, shardPath } from "@skillpress/model/layout";
import { Build } from "@skillpress/runtime/build";
import { search } from "@skillpress/runtime/search/search";

/**
 * A build that stays readable while its folder changes. In either layout each file is checked against the checksums,
 * and then kept, so neither a later build's text nor a stranger's file passes for its own.
 */
export class Snapshot extends Build {
  /** The indexes that are meant to be read whole. A packed build's sub-indexes are read by their lines. */
  readonly indexes: readonly string[];
  readonly #kept = new Map<string, Buffer>();

  constructor(dir: string) {
    super(dir);
    const listed = this.packed ? [] : this.paths();
    this.indexes = [INDEX_FILE, ...listed.filter((path) => path.startsWith(`${SUB_INDEX_FOLDER}/`))];
    // What every answer rests on is checked now, so that a damaged build never takes a good one's place.
    for (const number of this.packed?.head.shards.keys() ?? []) this.folder.read(shardPath(number));
    for (const path of this.indexes) this.read(path);
    search(this, this.name);
  }

  protected override readFile(path: string): Buffer {
    const bytes = this.#kept.get(path) ?? this.folder.read(path);
    this.#kept.set(path, bytes);
    return bytes;
  }
}
