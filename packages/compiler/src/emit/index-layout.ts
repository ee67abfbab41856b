import { sum } from "@skillpress/model/collections";
import { INDEX_END, writeIndexStart } from "@skillpress/model/formats/index-xml";
import { nameOf } from "@skillpress/model/ids";
import { countTokens } from "@skillpress/model/tokens";
import { type CountedText, costOf, fits, largestThatFits } from "./counted-text.ts";
import { declaredEdges, type IndexEntry, PART_GIST, WHOLE } from "./index-entry.ts";
import { joinKeywords } from "./index-gist.ts";
import { byDomain, bySubject, cut, type Group, isSkill, join, only } from "./index-groups.ts";
import { bareLink, linksWithNames, linkWithGists, type Page } from "./index-links.ts";
import { IndexPaths } from "./index-paths.ts";
import { flatten, type Row, toTrees } from "./index-tree.ts";
import { IndexWriter } from "./index-writer.ts";

/** A gist's size in bytes: the least that tells anything, enough to choose by, and about a summary's. */
const GIST = { least: 36, enough: 80, most: 160 };
/** The most atoms behind one link, while there is room for that many links. */
const PAGE_ROWS = 20;
/** A reader wants one part of an atom, so a long list of them is cut into short ones. */
const PARTS = { listed: 12, onPage: 8 };
/** In bytes, of the headings that follow a document's gist. */
const OUTLINE = 120;
/** In tokens: the least that a line and an atom cost, and about what a link and an atom with a gist or summary do. */
const COST = { line: 4, atom: 20, link: 30, gist: 35, summary: 65 };
/** The most that links take of the room for them, so that the rest can say what is behind them. */
const LINK_SHARE = 0.3;

interface Indexes<File> {
  root: File;
  /** By path. */
  subIndexes: Map<string, File>;
}

/** What one file holds, and the pages that it links to. */
interface Listing {
  pieces: CountedText[];
  pages: Page[];
}

/** One way to show some atoms, at any size of gist. */
interface Form {
  write: (gistBytes: number) => CountedText[];
  pages: Page[];
}

/** Lists every atom exactly once, in files of at most `budget` tokens that are all reachable from the root. */
export function layOutIndexes(entries: readonly IndexEntry[], budget: number): Indexes<Buffer> {
  const atoms = entries.map(({ atom }) => atom);
  const totals = { total: atoms.length, totalTokens: sum(atoms, ({ tokens }) => tokens.full) };
  const [rootStart, otherStart] = [writeIndexStart(totals, true), writeIndexStart(totals, false)];
  const writer = new IndexWriter(budget, { reserved: countTokens(rootStart + INDEX_END), atoms });
  const toFile = (start: string, pieces: readonly CountedText[]): Buffer =>
    Buffer.concat([start, ...pieces.map(({ content }) => content), INDEX_END].map(asBytes));
  const trees = toTrees(entries);
  if (entries.length * COST.atom <= writer.room) {
    const flat = writer.clusters(byDomain(flatten(trees)), ({ atom, entry }) => entry.piece(entry.summary, atom.edges));
    if (fits(flat, writer.room)) return { root: toFile(rootStart, flat), subIndexes: new Map() };
  }
  const layout = new Layout(writer, new IndexPaths());
  const owners = layout.foldParts(trees);
  const top = layout.topFiles(trees);
  const subIndexes = new Map<string, Buffer>();
  const add = (files: Map<string, CountedText[]>): void =>
    files.forEach((pieces, href) => void subIndexes.set(href, toFile(otherStart, pieces)));
  add(top.subIndexes);
  for (const owner of owners) add(layout.partFiles(owner));
  return { root: toFile(rootStart, top.root), subIndexes };
}

function asBytes(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? Buffer.from(content) : content;
}

/** What goes into each file, for a corpus that is too large for one. */
export class Layout {
  constructor(
    private readonly writer: IndexWriter,
    private readonly paths: Pick<IndexPaths, "forParts" | "forPage">,
  ) {}

  /** Gives an href to each atom whose parts have a sub-index, and returns those. */
  foldParts(trees: readonly Row[]): Row[] {
    // The top level comes first, so it gets the shortest paths. The loop also visits the rows that it adds.
    const owners = trees.filter(hasParts);
    for (const owner of owners) {
      owner.href = this.paths.forParts(nameOf(owner.atom.id));
      const all = flatten(owner.parts);
      if (all.length <= PARTS.listed) owner.parts = all;
      else for (const part of owner.parts) if (hasParts(part)) owners.push(part);
    }
    return owners;
  }

  /** The files that list the atoms that are part of nothing. */
  topFiles(trees: Row[]): Indexes<CountedText[]> {
    const subIndexes = new Map<string, CountedText[]>();
    const root = withPages(this.#listAtoms(trees, true), (rows) => this.#listAtoms(rows, false), subIndexes);
    return { root, subIndexes };
  }

  /** The files that list the parts of one atom that `foldParts` returned. */
  partFiles({ atom, href, parts }: Row): Map<string, CountedText[]> {
    const files = new Map<string, CountedText[]>();
    const list = (rows: Row[]): Listing => this.#listParts(rows, nameOf(atom.id));
    return files.set(href as string, withPages(list(parts), list, files));
  }

  /** Every atom with a gist; or else every skill with one, and the others behind links; or else only names. */
  #listAtoms(rows: Row[], isRoot: boolean): Listing {
    const { room } = this.writer;
    // Most pages are short, and need neither gists nor topics.
    const whole = !isRoot && rows.length * COST.summary <= room && this.#asAtoms(byDomain(rows)).write(WHOLE);
    if (whole && fits(whole, room)) return { pieces: whole, pages: [] };
    const groups = bySubject(rows);
    const all = rows.length * COST.gist <= room && fill(this.#asAtoms(groups), GIST.enough, room);
    if (all) return { pieces: all, pages: [] };
    if (rows.length === 1) return this.#listOversized(rows[0] as Row);

    const comesFirst = isRoot && !rows.some(isSkill) ? () => true : isSkill;
    const others = only(groups, (row) => !comesFirst(row));
    for (const form of this.#forms(only(groups, comesFirst), rows.length)) {
      const spare = others.length > 0 ? room - costOf(form.write(GIST.enough)) : 0;
      const links = this.#link(others, spare, 1);
      const pieces = fill(form, GIST.least, room - costOf(links.pieces));
      if (pieces) return { pieces: [...pieces, ...links.pieces], pages: [...form.pages, ...links.pages] };
    }
    return this.#listNames(groups, PAGE_ROWS);
  }

  /** From the form that tells most to the cheapest. No page has all `total` rows of the file that links to it. */
  *#forms(groups: Group[], total: number): Generator<Form> {
    const { room } = this.writer;
    const rows = groups.flatMap((group) => group.rows);
    if (rows.length === 0) return;
    if (rows.length * COST.atom <= room) {
      yield this.#asAtoms(groups);
      // Where each plugin has a skill or two, a cluster for each takes the gists' room and repeats the ids.
      if (groups.length > rows.length / 5) yield this.#asAtoms(join(groups, 1));
    }
    if (rows.length * COST.line <= room) {
      const pages = this.#pages(cut(groups, Math.min(PAGE_ROWS, total - 1)), Math.max(mostLinks(room), 2));
      yield { write: (bytes) => pages.map((page) => linkWithGists(page, bytes)), pages };
    }
  }

  #asAtoms(groups: Group[]): Form {
    const write = (bytes: number): CountedText[] =>
      this.writer.clusters(groups, ({ atom, entry, href }) =>
        entry.piece(entry.gist(bytes), declaredEdges(atom), href),
      );
    return { write, pages: [] };
  }

  /** A short list in place. A long one as links, where a section's name is its heading and a document has a gist. */
  #listParts(rows: Row[], owner: string): Listing {
    const { room } = this.writer;
    const groups = byDomain(rows);
    if (rows.length <= PARTS.listed) {
      const pieces = this.writer.clusters(groups, writePart);
      if (fits(pieces, room)) return { pieces, pages: [] };
      if (rows.length === 1) return this.#listOversized(rows[0] as Row);
    } else {
      const pagesOf = (keep: (row: Row) => boolean): Page[] =>
        this.#pages(cut(only(groups, keep), PARTS.onPage), mostLinks(room) + 2, owner);
      const [sections, documents] = [pagesOf(isSection), pagesOf((row) => !isSection(row))];
      const names = linksWithNames(sections, room);
      const pieces = names && [...names, ...documents.map((page) => linkWithGists(page, PART_GIST))];
      if (pieces && fits(pieces, room)) return { pieces, pages: [...sections, ...documents] };
    }
    return this.#listNames(groups, PARTS.onPage, owner);
  }

  #listNames(groups: Group[], pageRows: number, owner?: string): Listing {
    const half = Math.ceil(sum(groups, ({ rows }) => rows.length) / 2);
    const links = this.#link(groups, this.writer.room, 2, Math.min(pageRows, half), owner);
    if (!fits(links.pieces, this.writer.room)) throw this.writer.tooSmall("two links to sub-indexes");
    return links;
  }

  /** An atom with more declared edges than a file can hold is listed without any; the manifest has them all. */
  #listOversized(row: Row): Listing {
    const write = (bytes: number): CountedText[] =>
      this.writer.clusters(byDomain([row]), ({ entry, href }) => entry.piece(entry.gist(bytes), [], href));
    const pieces = fill({ write, pages: [] }, GIST.least, this.writer.room);
    if (!pieces) throw this.writer.tooSmall(row.atom.id);
    return { pieces, pages: [] };
  }

  /** Puts groups behind links with names. It gives `fewest` links even if they do not fit the room. */
  #link(groups: Group[], room: number, fewest: number, pageRows = PAGE_ROWS, owner?: string): Listing {
    // A link costs as much as six names, so small groups share pages.
    const worthwhile = Math.ceil((2 * sum(groups, ({ rows }) => rows.length)) / pageRows);
    for (let count = Math.max(Math.min(mostLinks(room), worthwhile), fewest); ; count = Math.max(count >> 1, fewest)) {
      const pages = this.#pages(cut(groups, pageRows), count, owner);
      const pieces = linksWithNames(pages, room);
      if (pieces || count === fewest) return { pieces: pieces ?? pages.map(bareLink), pages };
    }
  }

  #pages(groups: Group[], most: number, owner?: string): Page[] {
    return join(groups, most).map(({ name, rows }) => {
      const href = this.paths.forPage(owner ?? name.split(": ").at(-1) ?? name);
      return { name, rows, href, density: this.writer.density(rows) };
    });
  }
}

/** Returns a listing's own pieces, and adds the files behind its links to `files`. */
function withPages(
  { pieces, pages }: Listing,
  list: (rows: Row[]) => Listing,
  files: Map<string, CountedText[]>,
): CountedText[] {
  for (const { href, rows } of pages) files.set(href, withPages(list(rows), list, files));
  return pieces;
}

/** With whole summaries, or else with the longest gists that fit, all of one size. */
function fill({ write }: Form, leastBytes: number, room: number): CountedText[] | undefined {
  if (!fits(write(GIST.enough), room)) {
    return leastBytes < GIST.enough ? largestThatFits(leastBytes, GIST.enough, room, write) : undefined;
  }
  const whole = write(WHOLE);
  return fits(whole, room) ? whole : largestThatFits(GIST.enough, GIST.most, room, write);
}

/** A document's sections are a file away, so its headings say whether to go there. */
function writePart({ atom, entry, href, parts }: Row): CountedText {
  if (!href) return entry.asPart();
  const headings = new Set(parts.map((part) => `${part.atom.name.replace(/ \(part \d+\)$/, "")}, `));
  const text = [entry.gist(PART_GIST), joinKeywords([...headings], OUTLINE)].filter(Boolean).join("; ");
  return entry.piece(text, declaredEdges(atom), href);
}

function mostLinks(room: number): number {
  return Math.floor((LINK_SHARE * room) / COST.link);
}

function hasParts({ parts }: Row): boolean {
  return parts.length > 0;
}

function isSection({ atom }: Row): boolean {
  return atom.role === "section";
}
