import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { type PackedHead, readPackedHead } from "@skillpress/model/formats/packed/head";
import { PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import {
  readShard,
  type ShardAtom,
  type ShardContents,
  summaryAt,
} from "@skillpress/model/formats/packed/shard-contents";
import { INDEX_FILE, MANIFEST_FILE, shardIndexPath, TOP_INDEX_FILE } from "@skillpress/model/layout";
import { sortByText } from "@skillpress/model/text";
import type { Artifacts } from "../artifact.ts";
import { tokensOf } from "../index-writer.ts";
import { topFinder } from "./divide.ts";
import { headFiles, shardFiles, totalsOf } from "./packed-files.ts";
import { type TopAtom, toTopAtom } from "./parts-index.ts";
import { hrefsOfParts, isListedAlike, type TopIndex, withFigures, writeTopIndex } from "./top-index.ts";

/**
 * Puts new contents for some files into a packed build, and returns the atoms that they replace. The files hold whole
 * skills, and the same atoms as before but for their sections.
 */
export function reviseFiles(artifacts: Artifacts, fresh: ShardContents): Atom[] {
  const read = (path: string): Uint8Array => artifacts.get(path)?.content as Uint8Array;
  const textOf = (path: string): string => Buffer.from(read(path)).toString();
  const head = readPackedHead(textOf(MANIFEST_FILE)) as PackedHead;
  const build = new PackedBuild(head, { read });
  const index: TopIndex = {
    root: textOf(INDEX_FILE),
    pages: artifacts.has(TOP_INDEX_FILE) ? textOf(TOP_INDEX_FILE) : undefined,
  };

  const topOf = topFinder(fresh);
  const shardOf = (id: string): number => build.find(topOf(id))?.number as number;
  // The atoms of a `.prime` file may lie in several shards.
  const atomsByShard = groupBy(fresh.atoms, ({ atom }) => shardOf(atom.parent ?? atom.id));
  const filesByShard = groupBy(fresh.files, ({ atom }) => shardOf(atom));
  const paths = new Set(fresh.files.map(({ path }) => path));
  const isFresh = ({ atom }: { atom: Atom }): boolean => paths.has(atom.source.path);
  const shards = [...head.shards];
  const replaced: Atom[] = [];
  const tops = new Map<number, TopAtom[]>();
  let isLaidOutAlike = true;
  for (const [number, atoms] of atomsByShard) {
    const files = filesByShard.get(number) ?? [];
    const old = readShard(build.shard(number));
    const contents: ShardContents = {
      atoms: sortByText([...old.atoms.filter((each) => !isFresh(each)), ...atoms], ({ atom }) => atom.id),
      files: sortByText([...old.files.filter(({ path }) => !paths.has(path)), ...files], ({ path }) => path),
    };
    const written = shardFiles(contents, number, head.index_budget);
    artifacts.delete(shardIndexPath(number));
    for (const [path, artifact] of written.files) artifacts.set(path, artifact);
    shards[number] = written.entry;
    tops.set(number, written.tops);

    const gone = old.atoms.filter(isFresh);
    const parents = new Set(gone.map(({ atom }) => atom.parent));
    const before = new Map(gone.map((each) => [each.atom.id, each]));
    for (const { atom } of gone) replaced.push(atom);
    isLaidOutAlike &&= written.tops.filter(isFresh).every((top) => {
      const { atom, summary } = before.get(top.atom.id) as ShardAtom;
      return isListedAlike(top, toTopAtom(atom, summary, parents.has(atom.id) ? shardIndexPath(number) : undefined));
    });
  }

  const totals = totalsOf(shards);
  const allTops = (): TopAtom[] => {
    const hrefs = hrefsOfParts(index);
    return shards.flatMap((_, number) => tops.get(number) ?? storedTops(build, number, hrefs));
  };
  const revised = isLaidOutAlike
    ? withFigures(index, [...tops.values()].flat(), totals)
    : writeTopIndex(allTops(), totals, tokensOf(head.index_budget));
  artifacts.delete(TOP_INDEX_FILE);
  for (const [path, artifact] of headFiles({ ...head, shards }, revised)) artifacts.set(path, artifact);
  return replaced;
}

function storedTops(build: PackedBuild, number: number, hrefs: ReadonlyMap<string, string>): TopAtom[] {
  const shard = build.shard(number);
  const places = Array.from({ length: shard.size }, (_, place) => place).filter((place) => shard.parent(place) < 0);
  return places.map((place) => {
    const atom = shard.atom(place);
    return toTopAtom(atom, summaryAt(shard, place, atom), hrefs.get(atom.id));
  });
}
