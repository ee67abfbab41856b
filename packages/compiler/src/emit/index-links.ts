import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { writeFoldedCluster } from "@skillpress/model/formats/index-xml";
import { nameOf } from "@skillpress/model/ids";
import { plural } from "@skillpress/model/text";
import { CountedText, largestThatFits } from "./counted-text.ts";
import { byDomain, type Group, isSkill } from "./index-groups.ts";
import type { Row } from "./index-tree.ts";

/** A sub-index, seen from the file that links to it. */
export interface Page extends Group {
  href: string;
  density: number | undefined;
}

/** A link with a line for each atom behind it: its name, and a gist of up to `maxBytes`. */
export function linkWithGists({ rows, ...page }: Page, maxBytes: number): CountedText {
  const lines = rows.map(({ atom, entry }) => `${shortName(atom)}: ${entry.gist(maxBytes)}`);
  return new CountedText(writeFoldedCluster({ ...page, prefix: prefixOf(rows), lines }));
}

/** Links with as many names as there is room for, if they fit at all. */
export function linksWithNames(pages: readonly Page[], room: number): CountedText[] | undefined {
  const wanted = namesByPriority(pages);
  const writers = pages.map(linkWriter);
  return largestThatFits(0, Math.min(wanted.length, room), room, (count) => {
    const shown = new Set(wanted.slice(0, count));
    return writers.map((write) => write(shown));
  });
}

/** A link that only counts what is behind it. */
export function bareLink(page: Page): CountedText {
  return linkWriter(page)(new Set());
}

/** Writes the link to a page, with the names of the atoms and domains in `shown`. */
function linkWriter({ rows, ...page }: Page): (shown: ReadonlySet<Row | string>) => CountedText {
  const domains = byDomain(rows);
  const prefix = prefixOf(rows);
  return (shown) => {
    let hidden = rows.length;
    const lists = domains.flatMap(({ name: domain, rows: members }) => {
      const named = members.filter((row) => shown.has(row));
      hidden -= named.length;
      // An id has no spaces, and a comma would cost a token for each name.
      const names = named.map(({ atom }) => shortName(atom)).join(" ");
      if (domains.length === 1 || names === domain) return names || [];
      if (names) return `${domain}: ${names}`;
      return shown.has(domain) ? domain : [];
    });
    const names = [...lists, ...(lists.length > 0 && hidden > 0 ? [`+${hidden} more`] : [])].join("; ");
    const lines = hidden === rows.length ? [countByRole(rows)] : [];
    return new CountedText(writeFoldedCluster({ ...page, prefix: names && prefix, names, lines }));
  };
}

/** Domains, then skills, then the rest; within each, every page takes its turn. */
function namesByPriority(pages: readonly Page[]): (Row | string)[] {
  return [
    ...inTurns(pages.map(({ rows }) => byDomain(rows).map(({ name }) => name))),
    ...inTurns(pages.map(({ rows }) => rows.filter(isSkill))),
    ...inTurns(pages.map(({ rows }) => rows.filter((row) => !isSkill(row)))),
  ];
}

function inTurns<Value>(lists: Value[][]): Value[] {
  return lists
    .flatMap((list) => list.map((value, turn) => ({ value, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ value }) => value);
}

function countByRole(rows: readonly Row[]): string {
  return [...groupBy(rows, ({ atom }) => atom.role)].map(([role, { length }]) => plural(length, role)).join(", ");
}

/** What turns each short name into its id, if they all share it. */
function prefixOf(rows: readonly Row[]): string | undefined {
  const [prefix, other] = new Set(rows.map(({ atom }) => atom.id.slice(0, -shortName(atom).length)));
  return other === undefined ? prefix : undefined;
}

/** The id, less its scope and what it repeats of its parent's. */
function shortName({ id, parent }: Atom): string {
  return parent && id.startsWith(`${parent}--`) ? id.slice(parent.length + 2) : nameOf(id);
}
