import type { Atom } from "@skillpress/model/atom";
import { writeFoldedCluster } from "@skillpress/model/formats/index-xml";
import { nameOf } from "@skillpress/model/ids";
import type { Piece } from "./index-piece.ts";
import { byDomain, domainLabel, type IndexSheet, type Row } from "./index-sheet.ts";

/** A sub-index, seen from the file that points to it. */
export interface Page {
  href: string;
  /** Everything that it leads to, ordered by domain. */
  rows: Row[];
}

/** Writes the empty cluster that stands for a page, with the names of the atoms and domains in `shown`. */
export function signposter(sheet: IndexSheet, { href, rows }: Page): (shown: Shown) => Piece {
  const groups = byDomain(rows).map(([domain, members]) => ({ domain, atoms: members.map(({ atom }) => atom) }));
  const domains = groups.map(({ domain }) => domain);
  const name = [...new Set([domains[0] ?? "", domains.at(-1) ?? ""])].map(domainLabel).join(" … ");
  const density = sheet.density(domains);
  const prefixes = new Set(rows.map(({ atom }) => atom.id.slice(0, -shortName(atom).length)));
  return (shown) => {
    let hidden = rows.length;
    const lists = groups.flatMap(({ domain, atoms }) => {
      const named = atoms.filter((atom) => shown.has(atom));
      hidden -= named.length;
      // An id has no spaces, and a comma would cost a token for each name.
      const names = named.map(shortName).join(" ");
      if (groups.length === 1 || names === domain) return names || [];
      if (names) return `${domainLabel(domain)}: ${names}`;
      return shown.has(domain) ? domainLabel(domain) : [];
    });
    const names = [...lists, ...(lists.length > 0 && hidden > 0 ? [`+${hidden} more`] : [])].join("; ");
    const [prefix] = names && prefixes.size === 1 ? prefixes : [];
    return sheet.signpost(writeFoldedCluster({ name, density, href, prefix, names }));
  };
}

export type Shown = Pick<ReadonlySet<Atom | string>, "has">;
export const ALL_NAMES: Shown = { has: () => true };
export const NO_NAMES: Shown = { has: () => false };

/** Signposts with as many names as there is room for. They must fit without any. */
export function fillSignposts(sheet: IndexSheet, pages: readonly Page[]): Piece[] {
  const wanted = namesByPriority(pages);
  const signposters = pages.map((page) => signposter(sheet, page));
  const write = (count: number): Piece[] => {
    const shown = new Set(wanted.slice(0, count));
    return signposters.map((signpost) => signpost(shown));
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
