import type { Atom } from "@skillpress/model/atom";
import type { ShardContents } from "@skillpress/model/formats/packed/shard-contents";
import { sha256 } from "@skillpress/model/hash";
import { sortByText } from "@skillpress/model/text";

/** With a sub-index each, they keep a build within 60 files beside its sources. */
const MOST_SHARDS = 24;
/** An edit writes one shard again, and a query opens them all. */
const FILES_IN_A_SHARD = 100;
/** How far a boundary may lie from its even place, as a share of a shard. */
const LEEWAY = 0.25;

/** Divides a build into ranges of ids, each part staying with what it is part of. */
export function divide({ atoms, files }: ShardContents): ShardContents[] {
  const wholes = new Map<string | undefined, Atom>();
  for (const { atom } of atoms) if (atom.role !== "section") wholes.set(atom.id, atom);
  const topOf = ({ id, parent }: Atom): string => (wholes.has(parent) ? topOf(wholes.get(parent) as Atom) : id);
  // Sections do not count, so that no edit within a file moves a boundary.
  const tops = sortByText([...wholes.values()].map(topOf), (id) => id);
  const starts = new Set(boundaries(tops));

  const shards: ShardContents[] = [];
  const shardOf = new Map<string, ShardContents>();
  for (const top of new Set(tops)) {
    if (shards.length === 0 || starts.has(top)) shards.push({ atoms: [], files: [] });
    shardOf.set(top, shards.at(-1) as ShardContents);
  }
  for (const each of atoms) shardOf.get(topOf(each.atom))?.atoms.push(each);
  for (const file of files) shardOf.get(topOf(wholes.get(file.atom) as Atom))?.files.push(file);
  return shards;
}

/** Each is the id with the least hash near its even place, so adding a skill seldom moves one. */
function boundaries(tops: readonly string[]): string[] {
  const count = Math.min(MOST_SHARDS, 2 ** Math.ceil(Math.log2(Math.max(1, tops.length / FILES_IN_A_SHARD))));
  const size = tops.length / count;
  return Array.from({ length: count - 1 }, (_, index) => {
    const near = tops.slice((index + 1 - LEEWAY) * size, (index + 1 + LEEWAY) * size);
    return near.map((id) => ({ id, hash: sha256(id) })).reduce((a, b) => (b.hash < a.hash ? b : a)).id;
  });
}
