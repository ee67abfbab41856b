import { readIndexHrefs, replaceIndexFigures } from "@skillpress/model/formats/index-figures";
import { INDEX_END, type IndexDocument, writePackedIndexStart } from "@skillpress/model/formats/index-xml";
import { SUB_INDEX_FOLDER, TOP_INDEX_FILE } from "@skillpress/model/layout";
import { countTokens } from "@skillpress/model/tokens";
import { joinTexts } from "../counted-text.ts";
import { declaredEdges, IndexEntry, writeEntry } from "../index-entry.ts";
import { Layout } from "../index-layout.ts";
import { toTrees } from "../index-tree.ts";
import { IndexWriter } from "../index-writer.ts";
import { LineIndex, standIns } from "./line-index.ts";
import type { TopAtom } from "./parts-index.ts";

export type Totals = Omit<IndexDocument, "clusters">;

/** The root index, and the sub-indexes that list the atoms that are part of nothing. */
export interface TopIndex {
  root: string;
  /** Absent if the root lists them all. */
  pages?: string;
}

const LARGEST_TOTALS: Totals = { total: 999_999_999, totalTokens: 999_999_999_999 };
const LONGEST_RANGE = `${SUB_INDEX_FOLDER}/00.xml#L999999-L999999`;

/**
 * It is laid out with the longest figures that could come, and the real ones are put in afterwards. So an edit that
 * changes only those changes nothing else in it.
 */
export function writeTopIndex(tops: readonly TopAtom[], totals: Totals, budget: number): TopIndex {
  const entries = tops.map(withLongestFigures).map(({ atom, summary, href }) => {
    const words = atom.role === "skill" ? writeEntry(atom, summary) : "";
    return new IndexEntry(atom, summary, words, undefined, href);
  });
  const start = writePackedIndexStart(LARGEST_TOTALS);
  const writer = new IndexWriter(budget, { reserved: countTokens(start + INDEX_END) });
  const next = standIns();
  const { root, subIndexes } = new Layout(writer, { forParts: next, forPage: next }).topFiles(toTrees(entries));
  const pages = new LineIndex(TOP_INDEX_FILE);
  for (const [href, pieces] of subIndexes) pages.add(href, joinTexts(pieces));
  return withFigures({ root: pages.resolve(start + joinTexts(root) + INDEX_END), pages: pages.write() }, tops, totals);
}

/** Whether the index would be laid out the same with either. */
export function isListedAlike(a: TopAtom, b: TopAtom): boolean {
  const [before, after] = [a, b].map(withLongestFigures).map(({ atom, summary, href }) => {
    const { id, kind, role, domain, description, tokens } = atom;
    return JSON.stringify([id, kind, role, domain, description, tokens.full, declaredEdges(atom), summary, href]);
  });
  return before === after;
}

/** Brings these atoms' figures up to date, and the totals. */
export function withFigures({ root, pages }: TopIndex, tops: readonly TopAtom[], totals: Totals): TopIndex {
  const figures = new Map(tops.map(({ atom: { id, tokens, q }, href }) => [id, { tokens: tokens.full, q, href }]));
  const start = writePackedIndexStart(totals);
  const body = root.slice(root.indexOf("-->\n") + "-->\n".length);
  return { root: start + replaceIndexFigures(body, figures), pages: pages && replaceIndexFigures(pages, figures) };
}

/** By id, of the atoms whose parts are in a sub-index. */
export function hrefsOfParts({ root, pages = "" }: TopIndex): Map<string, string> {
  const linked = [...readIndexHrefs(root + pages)].filter(([, href]) => href.startsWith(`${SUB_INDEX_FOLDER}/`));
  return new Map(linked);
}

function withLongestFigures({ atom, summary, href }: TopAtom): TopAtom {
  const full = atom.tokens.full < 1_000_000 ? 999_999 : 999_999_999;
  return {
    atom: { ...atom, q: 0, tokens: { ...atom.tokens, full } },
    summary,
    href: href.startsWith(`${SUB_INDEX_FOLDER}/`) ? LONGEST_RANGE : href,
  };
}
