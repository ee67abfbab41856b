import { sum } from "@skillpress/model/collections";
import type { IndexPaths } from "./index-paths.ts";
import { byDomain, type IndexSheet, type Row } from "./index-sheet.ts";
import { ALL_NAMES, fillSignposts, NO_NAMES, type Page, signpost } from "./index-signposts.ts";

export interface Layout {
  sheet: IndexSheet;
  paths: IndexPaths;
  /** The sub-indexes so far, by path. */
  files: Map<string, string>;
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
export function foldIntoPages(layout: Layout, rows: readonly Row[], owner?: string): string[] {
  const { sheet, paths } = layout;
  const runs = byDomain(rows).flatMap(([domain, members]) => cutIntoRuns(sheet, domain, members));
  const pages = runs.map((run) => ({ ...run, href: paths.forPage(owner ?? run.domain) }));
  if (sheet.fits(pages.map((page) => signpost(sheet, page, ALL_NAMES)))) return unfoldWhatFits(layout, pages);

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
  const priced = rows.map((row) => ({ row, cost: sheet.cost([sheet.leanAtom(row)]) }));
  const oversized = priced.find(({ cost }) => tags + cost > sheet.room);
  if (oversized) throw sheet.tooSmall(oversized.row.atom.id);
  return pack(priced, ({ cost }) => cost, sheet.room - tags).map((run) => ({
    domain,
    rows: run.map(({ row }) => row),
    cost: tags + sum(run, ({ cost }) => cost),
  }));
}

/** Spends spare room on listing whole domains in place: first those that show most skills for it, then the cheapest. */
function unfoldWhatFits(layout: Layout, pages: readonly (Page & Run)[]): string[] {
  const { sheet } = layout;
  const options = pages.map((page, index) => {
    const pieces = [signpost(sheet, page, ALL_NAMES)];
    const isWholeDomain = pages[index - 1]?.domain !== page.domain && pages[index + 1]?.domain !== page.domain;
    const extra = page.cost - sheet.cost(pieces);
    const skills = sum(page.rows, ({ atom }) => Number(atom.role === "skill"));
    return { page, pieces, isWholeDomain, extra, worth: skills / Math.max(extra, 1) };
  });
  let spare = sheet.room - sum(options, ({ pieces }) => sheet.cost(pieces));
  for (const option of options.toSorted((a, b) => b.worth - a.worth || a.extra - b.extra)) {
    if (option.isWholeDomain && option.extra <= spare) {
      spare -= option.extra;
      option.pieces = sheet.cluster(option.page.domain, option.page.rows, "lean");
    } else {
      writePage(layout, option.page);
    }
  }
  return options.flatMap(({ pieces }) => pieces);
}

/** Puts pages under pages until one file can point to them all. */
function stackPages({ sheet, paths, files }: Layout, leaves: Page[], owner?: string): Page[] {
  const bare = (page: Page): string => signpost(sheet, page, NO_NAMES);
  let pages = leaves;
  while (!sheet.fits(pages.map(bare))) {
    const costOf = (page: Page): number => sheet.cost([bare(page)]);
    // Half of each file is kept for names, unless the budget is too tight for that to make headway.
    const groups = [sheet.room / 2, sheet.room]
      .map((room) => pack(pages, costOf, room))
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
  const lean = (): string[] => byDomain(rows).flatMap(([domain, members]) => sheet.cluster(domain, members, "lean"));
  files.set(href, sheet.file(sheet.list(rows, "whole") ?? lean()));
}

function merge(pages: readonly Page[], href: string): Page {
  return { href, rows: pages.flatMap(({ rows }) => rows) };
}

/** Cuts a list, in order, into the fewest groups that each fit the room. */
function pack<Item>(items: readonly Item[], costOf: (item: Item) => number, room: number): Item[][] {
  const groups: Item[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const cost = costOf(item);
    if (used + cost > room) {
      groups.push([]);
      used = 0;
    }
    groups.at(-1)?.push(item);
    used += cost;
  }
  return groups;
}
