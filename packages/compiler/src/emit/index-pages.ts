import { sum } from "@skillpress/model/collections";
import type { IndexPaths } from "./index-paths.ts";
import { costOf, type Piece } from "./index-piece.ts";
import { byDomain, type IndexSheet, type Row } from "./index-sheet.ts";
import { ALL_NAMES, fillSignposts, NO_NAMES, type Page, signposter } from "./index-signposts.ts";

export interface Layout {
  sheet: IndexSheet;
  paths: IndexPaths;
  /** The sub-indexes so far, by path. */
  files: Map<string, Buffer>;
}

/** Rows of one domain that fit one file. */
interface Run {
  domain: string;
  rows: Row[];
  cost: number;
}

/**
 * Moves rows that one file cannot hold into sub-indexes, and returns what the file holds instead.
 * The pages are named after `owner`, if the rows are one atom's parts.
 */
export function foldIntoPages(layout: Layout, rows: readonly Row[], owner?: string): Piece[] {
  const { sheet, paths } = layout;
  const runs = byDomain(rows).flatMap(([domain, members]) => cutIntoRuns(sheet, domain, members));
  const pages = runs.map((run) => ({ ...run, href: paths.forPage(owner ?? run.domain) }));
  const signposts = pages.map((page) => signposter(sheet, page)(ALL_NAMES));
  if (sheet.fits(signposts)) return unfoldWhatFits(layout, pages, signposts);

  // A signpost costs as much as six names, so small domains share pages and leave the room to names.
  const shared = pack(pages, ({ cost }) => cost, sheet.room).map((group) => {
    const page = group.length === 1 && group[0] ? group[0] : merge(group, paths.forPage(owner ?? "page"));
    writePage(layout, page);
    return page;
  });
  return fillSignposts(sheet, stackPages(layout, shared, owner));
}

function cutIntoRuns(sheet: IndexSheet, domain: string, rows: readonly Row[]): Run[] {
  const tags = sheet.clusterCost(domain);
  const priced = rows.map((row) => ({ row, cost: sheet.leanAtom(row).tokens }));
  const oversized = priced.find(({ cost }) => tags + cost > sheet.room);
  if (oversized) throw sheet.tooSmall(oversized.row.atom.id);
  return pack(priced, ({ cost }) => cost, sheet.room - tags).map((run) => ({
    domain,
    rows: run.map(({ row }) => row),
    cost: tags + sum(run, ({ cost }) => cost),
  }));
}

/** Spends spare room on listing whole domains in place: first those that show most skills for it, then the cheapest. */
function unfoldWhatFits(layout: Layout, pages: readonly (Page & Run)[], signposts: readonly Piece[]): Piece[] {
  const { sheet } = layout;
  const options = pages.map((page, index) => {
    const pieces = [signposts[index] as Piece];
    const isWholeDomain = pages[index - 1]?.domain !== page.domain && pages[index + 1]?.domain !== page.domain;
    const extra = page.cost - costOf(pieces);
    const skills = sum(page.rows, ({ atom }) => Number(atom.role === "skill"));
    return { page, pieces, isWholeDomain, extra, worth: skills / Math.max(extra, 1) };
  });
  let spare = sheet.room - sum(options, ({ pieces }) => costOf(pieces));
  for (const option of options.toSorted((a, b) => b.worth - a.worth || a.extra - b.extra)) {
    if (option.isWholeDomain && option.extra <= spare) {
      spare -= option.extra;
      option.pieces = sheet.clusters(option.page.rows, "lean");
    } else {
      writePage(layout, option.page);
    }
  }
  return options.flatMap(({ pieces }) => pieces);
}

/** Puts pages under pages until one file can point to them all. */
function stackPages({ sheet, paths, files }: Layout, leaves: Page[], owner?: string): Page[] {
  const bare = (page: Page): Piece => signposter(sheet, page)(NO_NAMES);
  let pages = leaves;
  while (!sheet.fits(pages.map(bare))) {
    // Half of each file is kept for names, unless the budget is too tight for that to make headway.
    const groups = [sheet.room / 2, sheet.room]
      .map((room) => pack(pages, (page) => bare(page).tokens, room))
      .find(({ length }, isLastResort) => length <= (isLastResort ? pages.length - 1 : pages.length / 2));
    if (!groups) throw sheet.tooSmall("two links to sub-indexes");
    pages = groups.map((group) => {
      if (group.length === 1 && group[0]) return group[0];
      const page = merge(group, paths.forPage(`${owner ?? ""} pages`));
      files.set(page.href, sheet.file(fillSignposts(sheet, group)));
      return page;
    });
  }
  return pages;
}

function writePage({ sheet, files }: Layout, { href, rows }: Page): void {
  files.set(href, sheet.file(sheet.list(rows, "whole") ?? sheet.clusters(rows, "lean")));
}

function merge(pages: readonly Page[], href: string): Page {
  return { href, rows: pages.flatMap(({ rows }) => rows) };
}

/** Cuts a list, in order, into the fewest groups that each fit the room. */
function pack<Item>(items: readonly Item[], priceOf: (item: Item) => number, room: number): Item[][] {
  const groups: Item[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const cost = priceOf(item);
    if (used + cost > room) {
      groups.push([]);
      used = 0;
    }
    groups.at(-1)?.push(item);
    used += cost;
  }
  return groups;
}
