import { sum } from "@skillpress/model/collections";
import { PACKED_FORMAT, TOKENIZER } from "@skillpress/model/formats/manifest";
import { type PackedHead, type ShardEntry, writePackedHead } from "@skillpress/model/formats/packed/head";
import { rangesOf, stampOf } from "@skillpress/model/formats/packed/shard";
import type { ShardContents } from "@skillpress/model/formats/packed/shard-contents";
import { INDEX_FILE, MANIFEST_FILE, shardIndexPath, shardPath, TOP_INDEX_FILE } from "@skillpress/model/layout";
import { type Artifact, hashed } from "../artifact.ts";
import { tokensOf } from "../index-writer.ts";
import { type EmitTools, shardFile } from "../tools.ts";
import { divide } from "./divide.ts";
import { type TopAtom, writePartsIndex } from "./parts-index.ts";
import { type TopIndex, type Totals, writeTopIndex } from "./top-index.ts";

type Files = [path: string, artifact: Artifact][];

export interface WrittenShard {
  entry: ShardEntry;
  tops: TopAtom[];
  files: Files;
}

type ShardIndex = Omit<WrittenShard, "entry"> & { entry: Omit<ShardEntry, "stamp"> };

/**
 * What the packed layout has in place of the atoms' folders, the indexes, the manifest and `offline/`'s lists. The
 * indexes are made while `writeShards` is at work.
 */
export async function packedFiles(
  { name, version, index_budget }: Pick<PackedHead, "name" | "version" | "index_budget">,
  contents: ShardContents,
  writeShards: EmitTools["writeShards"],
): Promise<Files> {
  const divided = divide(contents);
  const writing = writeShards(divided);
  const indexes = divided.map((shard, number) => indexShard(shard, number, index_budget));
  const tops = indexes.flatMap((index) => index.tops);
  const topIndex = writeTopIndex(tops, totalsOf(indexes.map(({ entry }) => entry)), tokensOf(index_budget));
  const written = (await writing).map((file, number) => withShard(indexes[number] as ShardIndex, number, file));
  const shards = written.map(({ entry }) => entry);
  return [
    ...written.flatMap(({ files }) => files),
    ...headFiles(
      { format: PACKED_FORMAT, layout: "packed", name, version, tokenizer: TOKENIZER, index_budget, shards },
      topIndex,
    ),
  ];
}

export function shardFiles(contents: ShardContents, number: number, budget: number | "none"): WrittenShard {
  return withShard(indexShard(contents, number, budget), number, shardFile(contents));
}

function indexShard({ atoms }: ShardContents, number: number, budget: number | "none"): ShardIndex {
  const { text, tops } = writePartsIndex(atoms, shardIndexPath(number), tokensOf(budget));
  const entry = {
    atoms: atoms.length,
    tokens: sum(atoms, ({ atom }) => atom.tokens.full),
    first: atoms[0]?.atom.id ?? "",
    last: atoms.at(-1)?.atom.id ?? "",
  };
  return { entry, tops, files: textFile(shardIndexPath(number), text) };
}

function withShard({ entry, tops, files }: ShardIndex, number: number, shard: Artifact): WrittenShard {
  const stamp = stampOf(rangesOf(shard.parts?.[0] ?? (shard.content as Uint8Array)));
  return { entry: { stamp, ...entry }, tops, files: [[shardPath(number), shard], ...files] };
}

export function headFiles(head: PackedHead, { root, pages }: TopIndex): Files {
  return [
    ...textFile(TOP_INDEX_FILE, pages),
    ...textFile(INDEX_FILE, root),
    ...textFile(MANIFEST_FILE, writePackedHead(head)),
  ];
}

export function totalsOf(shards: readonly Pick<ShardEntry, "atoms" | "tokens">[]): Totals {
  return { total: sum(shards, ({ atoms }) => atoms), totalTokens: sum(shards, ({ tokens }) => tokens) };
}

function textFile(path: string, text: string | undefined): Files {
  return text === undefined ? [] : [[path, hashed(Buffer.from(text))]];
}
