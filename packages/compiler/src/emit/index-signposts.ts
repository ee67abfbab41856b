import type { Atom } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import { wrapCluster } from "@skillpress/model/formats/index-xml";
import { nameOf } from "@skillpress/model/ids";
import { byDomain, domainLabel, type IndexSheet, type Row } from "./index-sheet.ts";

/** A sub-index, seen from the file that points to it. */
export interface Page {
  href: string;
  /** Everything that it leads to, ordered by domain. */
  rows: Row[];
}

/** The empty cluster that stands for a page, with the names of the atoms and domains in `shown`. */
export function signpost(sheet: IndexSheet, { href, rows }: Page, shown: Shown): string {
  const groups = byDomain(rows);
  const domains = groups.map(([domain]) => domain);
  const name = [...new Set([domains[0] ?? "", domains.at(-1) ?? ""])].map(domainLabel).join(" … ");
  const lists = groups.flatMap(([domain, members]) => {
    // An id has no spaces, and a comma would cost a token for each name.
    const names = members.flatMap(({ atom }) => (shown.has(atom) ? [shortName(atom)] : [])).join(" ");
    if (groups.length === 1 || names === domain) return names || [];
    if (names) return `${domainLabel(domain)}: ${names}`;
    return shown.has(domain) ? domainLabel(domain) : [];
  });
  const hidden = sum(rows, ({ atom }) => Number(!shown.has(atom)));
  const names = [...lists, ...(lists.length > 0 && hidden > 0 ? [`+${hidden} more`] : [])].join("; ");
  const prefixes = new Set(rows.map(({ atom }) => atom.id.slice(0, -shortName(atom).length)));
  const [prefix] = names && prefixes.size === 1 ? prefixes : [];
  return wrapCluster({ name, density: sheet.density(domains), href, prefix, names }, []).join("");
}

export type Shown = Pick<ReadonlySet<Atom | string>, "has">;
export const ALL_NAMES: Shown = { has: () => true };
export const NO_NAMES: Shown = { has: () => false };

/** Signposts with as many names as there is room for. They must fit without any. */
export function fillSignposts(sheet: IndexSheet, pages: readonly Page[]): string[] {
  const wanted = namesByPriority(pages);
  const write = (count: number): string[] => {
    const shown = new Set(wanted.slice(0, count));
    return pages.map((page) => signpost(sheet, page, shown));
  };
  const complete = wanted.length <= sheet.room && write(wanted.length);
  if (complete && sheet.fits(complete)) return complete;
  let fitting = 0;
  let tooMany = Math.min(wanted.length, sheet.room);
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (sheet.fits(write(count))) fitting = count;
    else tooMany = count;
  }
  return write(fitting);
}

/** Domains, then skills, then the rest; within each, every page takes its turn. */
function namesByPriority(pages: readonly Page[]): (Atom | string)[] {
  const atoms = pages.map(({ rows }) => rows.map(({ atom }) => atom));
  return [
    ...inTurns(atoms.map((page) => [...new Set(page.map(({ domain }) => domain))])),
    ...inTurns(atoms.map((page) => page.filter(({ role }) => role === "skill"))),
    ...inTurns(atoms.map((page) => page.filter(({ role }) => role !== "skill"))),
  ];
}

function inTurns<Value>(lists: Value[][]): Value[] {
  return lists
    .flatMap((list) => list.map((value, turn) => ({ value, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ value }) => value);
}

/** The id, less its scope and what it repeats of its parent's. */
function shortName({ id, parent }: Atom): string {
  return parent && id.startsWith(`${parent}--`) ? id.slice(parent.length + 2) : nameOf(id);
}
