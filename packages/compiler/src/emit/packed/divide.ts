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
export function divide(contents: ShardContents): ShardContents[] {
  const { atoms, files } = contents;
  const topOf = topFinder(contents);
  // Sections do not count, so that no edit within a file moves a boundary.
  const tops = atoms.flatMap(({ atom }) => (atom.role === "section" ? [] : topOf(atom.id)));
  sortByText(tops, (id) => id);
  const starts = new Set(boundaries(tops));

  const shards: ShardContents[] = [];
  const shardOf = new Map<string, ShardContents>();
  for (const top of new Set(tops)) {
    if (shards.length === 0 || starts.has(top)) shards.push({ atoms: [], files: [] });
    shardOf.set(top, shards.at(-1) as ShardContents);
  }
  for (const each of atoms) shardOf.get(topOf(each.atom.parent ?? each.atom.id))?.atoms.push(each);
  for (const file of files) {
    // The first atom of a `.prime` file, which stands for it, may have been left out.
    const other = (): string => atoms.find(({ atom }) => atom.source.path === file.path)?.atom.id ?? "";
    (shardOf.get(topOf(file.atom)) ?? shardOf.get(topOf(other())))?.files.push(file);
  }
  return shards;
}

/** Takes the id of an atom that is no section, and gives that of the skill that it is in, or else the same. */
export function topFinder({ atoms }: ShardContents): (id: string) => string {
  const skills = new Map<string, string>();
  for (const { atom } of atoms) if (atom.parent && atom.role !== "section") skills.set(atom.id, atom.parent);
  return (id) => skills.get(id) ?? id;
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
