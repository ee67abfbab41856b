import type { PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import { summaryAt } from "@skillpress/model/formats/packed/shard-contents";
import { sortByText } from "@skillpress/model/text";
import { IndexEntry, writeEntry } from "../emit/index-entry.ts";
import { layOutIndexes } from "../emit/index-layout.ts";
import { tokensOf } from "../emit/index-writer.ts";

/** The `_index.xml` that a packed build would have in the `prime` layout. */
export function primeRootOf(build: PackedBuild): string {
  const entries = build.shards().flatMap((shard) =>
    Array.from({ length: shard.size }, (_, place) => {
      const atom = shard.atom(place);
      const summary = summaryAt(shard, place, atom);
      return new IndexEntry(atom, summary, writeEntry(atom, summary));
    }),
  );
  const inOrder = sortByText(entries, ({ atom }) => atom.id);
  return layOutIndexes(inOrder, tokensOf(build.head.index_budget)).root.toString();
}
