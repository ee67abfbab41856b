import type { Atom } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { CLUSTER_END, INDEX_END, writeClusterStart, writeIndexStart } from "@skillpress/model/formats/index-xml";
import { compareText, oneLine, plural } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { IndexEntry } from "./index-entry.ts";
import { costOf, Piece } from "./index-piece.ts";

/** A domain is the author's free text, and must not use up a file's budget alone. */
const MAX_DOMAIN_CHARACTERS = 120;

/** An atom as one index lists it. */
export interface Row {
  atom: Atom;
  entry: IndexEntry;
  /** The sub-index of its parts. */
  href?: string;
}

/** `lean` leaves out inferred edges. */
type Detail = "whole" | "lean";

const END = Piece.of(CLUSTER_END);
const FOOTER = Buffer.from(INDEX_END);

/** Writes the pieces of one corpus's index files, and measures them against the budget. */
export class IndexSheet {
  /** The tokens that one file has for clusters. */
  readonly room: number;
  readonly #header: Uint8Array;
  readonly #domains = new Map<string, { atoms: number; edges: number }>();
  readonly #starts = new Map<string, Piece>();
  readonly #signposts = new Map<string, Piece>();

  constructor(
    entries: readonly IndexEntry[],
    private readonly budget: number,
  ) {
    let totalTokens = 0;
    for (const { atom } of entries) {
      const { domain, edges, tokens } = atom;
      totalTokens += tokens.full;
      const totals = this.#domains.get(domain) ?? { atoms: 0, edges: 0 };
      if (totals.atoms++ === 0) this.#domains.set(domain, totals);
      totals.edges += edges.length;
    }
    this.#header = Buffer.from(writeIndexStart({ total: entries.length, totalTokens }));
    this.room = budget - countTokens(this.file([]).toString());
    if (this.room < 0) throw this.tooSmall("its own header");
  }

  file(pieces: readonly Piece[]): Buffer {
    const parts = [this.#header];
    for (const { bytes } of pieces) parts.push(bytes);
    parts.push(FOOTER);
    return Buffer.concat(parts);
  }

  /** The rows in their clusters, if one file can hold them. */
  list(rows: readonly Row[], detail: Detail): Piece[] | undefined {
    // Each row costs several tokens, so most of a large corpus need not be written to see that it is too large.
    if (rows.length * 10 > this.room) return undefined;
    const pieces = this.clusters(rows, detail);
    return this.fits(pieces) ? pieces : undefined;
  }

  clusters(rows: readonly Row[], detail: Detail): Piece[] {
    const first = rows[0]?.atom.domain;
    const isOneDomain = first !== undefined && rows.every(({ atom }) => atom.domain === first);
    const pieces: Piece[] = [];
    for (const [domain, members] of isOneDomain ? [[first, rows] as const] : byDomain(rows)) {
      pieces.push(this.#start(domain));
      for (const row of members)
        pieces.push(detail === "whole" ? row.entry.piece(row.atom.edges, row.href) : this.leanAtom(row));
      pieces.push(END);
    }
    return pieces;
  }

  /** Many layouts are tried, and most of their signposts are the same. */
  signpost(text: string): Piece {
    const piece = this.#signposts.get(text) ?? Piece.of(text);
    this.#signposts.set(text, piece);
    return piece;
  }

  /** An atom with more declared edges than a file can hold is listed without any; its graph.yaml has them all. */
  leanAtom(row: Row): Piece {
    const declared = row.atom.edges.filter(({ inferred }) => !inferred);
    const piece = row.entry.piece(declared, row.href);
    return declared.length === 0 || this.fits([this.#start(row.atom.domain), piece, END])
      ? piece
      : row.entry.piece([], row.href);
  }

  /** What a domain's opening and closing tags cost. */
  clusterCost(domain: string): number {
    return costOf([this.#start(domain), END]);
  }

  /** Edges per atom, over the whole of these domains. */
  density(domains: readonly string[]): number {
    const total = (what: "atoms" | "edges"): number => sum(domains, (domain) => this.#domains.get(domain)?.[what] ?? 0);
    return total("edges") / total("atoms");
  }

  /** Tokenises as little as it can: a token is at least a byte, and the count stops once it is over. */
  fits(pieces: readonly Piece[]): boolean {
    let bound = pieces.reduce((total, { bytes }) => total + bytes.length, 0);
    for (let index = 0, counted = 0; index < pieces.length && bound > this.room && counted <= this.room; index++) {
      const { tokens, bytes } = pieces[index] as Piece;
      counted += tokens;
      bound -= bytes.length - tokens;
    }
    return bound <= this.room;
  }

  tooSmall(what: string): SkillpressError {
    const message = `An index of ${plural(this.budget, "token")} has no room for ${what}.`;
    return new SkillpressError("index-budget-too-small", message, {
      hint: "Raise --index-budget, or pass `--index-budget none` for one flat index.",
      exitCode: 2,
    });
  }

  #start(domain: string): Piece {
    const start =
      this.#starts.get(domain) ??
      Piece.of(writeClusterStart({ name: domainLabel(domain), density: this.density([domain]) }));
    this.#starts.set(domain, start);
    return start;
  }
}

export function byDomain(rows: readonly Row[]): [domain: string, rows: Row[]][] {
  return [...groupBy(rows, ({ atom }) => atom.domain)].sort(([a], [b]) => compareText(a, b));
}

export function domainLabel(domain: string): string {
  const label = oneLine(domain);
  return label.length > MAX_DOMAIN_CHARACTERS ? `${[...label].slice(0, MAX_DOMAIN_CHARACTERS).join("")}…` : label;
}
