import type { ShardEntry } from "@skillpress/model/formats/packed/head";
import type { PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import type { Shard } from "@skillpress/model/formats/packed/shard";
import type { SearchRecord } from "@skillpress/model/formats/search-index";
import { toSearchRecord } from "@skillpress/model/formats/write-search-index";
import { compareText } from "@skillpress/model/text";
import { type BuildIndex, Joined } from "./joined-index.ts";

/** A packed build's shards as one index. */
export class PackedIndex extends Joined<Shard> implements BuildIndex {
  /** For each shard, the last one whose range of ids overlaps its own, or else itself. */
  readonly #reach: number[];

  constructor(private readonly build: PackedBuild) {
    super(build.shards());
    const { shards } = build.head;
    const reach = ({ last }: ShardEntry): number => shards.findLastIndex(({ first }) => compareText(first, last) < 0);
    this.#reach = shards.map(reach);
  }

  record(atom: number): SearchRecord {
    return toSearchRecord(this.build.atoms.at(this.holder(atom), this.place(atom)));
  }

  find(id: string): number | undefined {
    const found = this.build.atoms.find(id);
    return found && (this.starts[found.number] as number) + found.place;
  }

  /** By id, as in the other layout. Only where two shards' ranges overlap does that take reading the ids. */
  compare(a: number, b: number): number {
    const [one, other] = [this.holder(a), this.holder(b)];
    const isInOrder = one === other || Math.max(one, other) > (this.#reach[Math.min(one, other)] as number);
    return isInOrder ? a - b : compareText(this.record(a).id, this.record(b).id);
  }
}
