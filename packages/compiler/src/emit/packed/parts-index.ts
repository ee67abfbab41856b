import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { CLUSTER_END, writeSourceStart } from "@skillpress/model/formats/index-xml";
import { sourcePath } from "@skillpress/model/layout";
import { isPrime } from "../../discover/paths.ts";
import { CountedText, costOf, joinTexts } from "../counted-text.ts";
import { IndexEntry, writeEntry } from "../index-entry.ts";
import type { Group } from "../index-groups.ts";
import { Layout } from "../index-layout.ts";
import { type Row, toTrees } from "../index-tree.ts";
import { IndexWriter } from "../index-writer.ts";
import { LineIndex, standIns } from "./line-index.ts";

export interface Summarised {
  atom: Atom;
  summary: string;
}

/** An atom that is part of nothing, and what to read next for it. */
export interface TopAtom extends Summarised {
  href: string;
}

const END = new CountedText(CLUSTER_END);

/** Lists parts under the file that they are in, so that each needs only its lines. */
class PartsWriter extends IndexWriter {
  override clusters(groups: readonly Group[], write: (row: Row) => CountedText): CountedText[] {
    const rows = groups.flatMap((group) => group.rows);
    return [...groupBy(rows, ({ atom }) => atom.source.path)].flatMap(([path, inFile]) => [
      startOf(path),
      ...inFile.map(write),
      END,
    ]);
  }
}

function startOf(path: string): CountedText {
  return new CountedText(writeSourceStart(sourcePath(path)));
}

/** The sub-indexes of one shard's documents and sections, which depend on no other shard. */
export function writePartsIndex(
  atoms: readonly Summarised[],
  path: string,
  budget: number,
): { text: string | undefined; tops: TopAtom[] } {
  const entries = atoms.map(({ atom, summary }) => {
    const lines = atom.parent ? linesOf(atom) : undefined;
    return new IndexEntry(atom, summary, lines ? writeEntry(atom, summary, lines) : "", undefined, lines);
  });
  const trees = toTrees(entries);
  const index = new LineIndex(path);
  const next = standIns();
  const paths = { forParts: next, forPage: next };
  for (const tree of trees.filter(({ parts }) => parts.length > 0)) {
    const owners = new Layout(new PartsWriter(budget), paths).foldParts([tree]);
    for (const owner of owners) {
      // A list of links, or of other files, would not say where the owner's own text is.
      const start = startOf(owner.atom.source.path);
      const own = joinTexts([start, END]);
      const reserved = own.length < budget / 10 ? Buffer.byteLength(own) : costOf([start, END]);
      for (const [href, pieces] of new Layout(new PartsWriter(budget, { reserved }), paths).partFiles(owner)) {
        const text = joinTexts(pieces);
        const saysWhere = href !== owner.href || text.startsWith(start.text);
        index.add(href, saysWhere ? text : own + text);
      }
    }
  }
  const tops = trees.map(({ atom, entry, href }) => toTopAtom(atom, entry.summary, href && index.hrefOf(href)));
  return { text: index.write(), tops };
}

function linesOf({ source: { lines } }: Atom): string {
  return `#L${lines[0]}-L${lines[1]}`;
}

/** Without a sub-index of its parts, it leads to its own text. */
export function toTopAtom(atom: Atom, summary: string, partsHref: string | undefined): TopAtom {
  const { path } = atom.source;
  // A `.prime` file may hold several atoms.
  return { atom, summary, href: partsHref ?? sourcePath(path) + (isPrime(path) ? linesOf(atom) : "") };
}
