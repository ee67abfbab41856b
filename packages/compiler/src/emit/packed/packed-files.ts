import { sum } from "@skillpress/model/collections";
import { PACKED_FORMAT, TOKENIZER } from "@skillpress/model/formats/manifest";
import { type PackedHead, type ShardEntry, writePackedHead } from "@skillpress/model/formats/packed/head";
import { rangesOf, stampOf } from "@skillpress/model/formats/packed/shard";
import { type ShardContents, writeShard } from "@skillpress/model/formats/packed/shard-contents";
import { INDEX_FILE, MANIFEST_FILE, shardIndexPath, shardPath, TOP_INDEX_FILE } from "@skillpress/model/layout";
import { type Artifact, hashed } from "../artifact.ts";
import { tokensOf } from "../index-writer.ts";
import { divide } from "./divide.ts";
import { type TopAtom, writePartsIndex } from "./parts-index.ts";
import { type TopIndex, type Totals, writeTopIndex } from "./top-index.ts";

type Files = [path: string, artifact: Artifact][];

export interface WrittenShard {
  entry: ShardEntry;
  tops: TopAtom[];
  files: Files;
}

/** What the packed layout has in place of the atoms' folders, the indexes, the manifest and `offline/`'s lists. */
export function packedFiles(
  { name, version, index_budget }: Pick<PackedHead, "name" | "version" | "index_budget">,
  contents: ShardContents,
): Files {
  const written = divide(contents).map((shard, number) => shardFiles(shard, number, index_budget));
  const shards = written.map(({ entry }) => entry);
  const tops = written.flatMap((shard) => shard.tops);
  return [
    ...written.flatMap(({ files }) => files),
    ...headFiles(
      { format: PACKED_FORMAT, layout: "packed", name, version, tokenizer: TOKENIZER, index_budget, shards },
      writeTopIndex(tops, totalsOf(shards), tokensOf(index_budget)),
    ),
  ];
}

export function shardFiles(contents: ShardContents, number: number, budget: number | "none"): WrittenShard {
  const { atoms } = contents;
  const shard = writeShard(contents);
  const { text, tops } = writePartsIndex(atoms, shardIndexPath(number), tokensOf(budget));
  const entry = {
    stamp: stampOf(rangesOf(shard)),
    atoms: atoms.length,
    tokens: sum(atoms, ({ atom }) => atom.tokens.full),
    first: atoms[0]?.atom.id ?? "",
    last: atoms.at(-1)?.atom.id ?? "",
  };
  return { entry, tops, files: [[shardPath(number), hashed(shard)], ...textFile(shardIndexPath(number), text)] };
}

export function headFiles(head: PackedHead, { root, pages }: TopIndex): Files {
  return [
    ...textFile(TOP_INDEX_FILE, pages),
    ...textFile(INDEX_FILE, root),
    ...textFile(MANIFEST_FILE, writePackedHead(head)),
  ];
}

export function totalsOf(shards: readonly ShardEntry[]): Totals {
  return { total: sum(shards, ({ atoms }) => atoms), totalTokens: sum(shards, ({ tokens }) => tokens) };
}

function textFile(path: string, text: string | undefined): Files {
  return text === undefined ? [] : [[path, hashed(Buffer.from(text))]];
}
