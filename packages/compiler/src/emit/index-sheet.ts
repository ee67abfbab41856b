import type { Atom, Edge } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { wrapCluster, wrapIndex, writeIndexAtom } from "@skillpress/model/formats/index-xml";
import { compareText, oneLine, plural } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";

/** A domain is the author's free text, and must not use up a file's budget alone. */
const MAX_DOMAIN_CHARACTERS = 120;

/** An atom as one index lists it. */
export interface Row {
  atom: Atom;
  /** The sub-index of its parts. */
  href?: string;
}

/** `lean` leaves out inferred edges. */
type Detail = "whole" | "lean";

/** An atom is written for each layout that is tried, and a watch session passes unedited ones again. */
const lastWritten = new WeakMap<Atom, { summary: string; href?: string; edges: number; piece: string }>();

/** Writes the pieces of one corpus's index files, and measures them against the budget. */
export class IndexSheet {
  /** The tokens that one file has for clusters. */
  readonly room: number;
  readonly #totals: { total: number; totalTokens: number };
  readonly #domains = new Map<string, { atoms: number; edges: number }>();
  readonly #costs = new Map<string, number>();

  constructor(
    atoms: readonly Atom[],
    private readonly summaryOf: (id: string) => string,
    private readonly budget: number,
  ) {
    this.#totals = { total: atoms.length, totalTokens: sum(atoms, ({ tokens }) => tokens.full) };
    for (const [domain, members] of groupBy(atoms, ({ domain }) => domain)) {
      this.#domains.set(domain, { atoms: members.length, edges: sum(members, ({ edges }) => edges.length) });
    }
    this.room = budget - countTokens(this.file([]));
    if (this.room < 0) throw this.tooSmall("its own header");
  }

  file(pieces: string[]): string {
    return wrapIndex(this.#totals, pieces);
  }

  /** The rows in their clusters, if one file can hold them. */
  list(rows: readonly Row[], detail: Detail): string[] | undefined {
    // Each row costs several tokens, so most of a large corpus need not be written to see that it is too large.
    if (rows.length * 10 > this.room) return undefined;
    const pieces = byDomain(rows).flatMap(([domain, members]) => this.cluster(domain, members, detail));
    return this.fits(pieces) ? pieces : undefined;
  }

  cluster(domain: string, rows: readonly Row[], detail: Detail): string[] {
    const atoms = rows.map((row) => (detail === "whole" ? this.#atom(row, row.atom.edges) : this.leanAtom(row)));
    return this.#wrap(domain, atoms);
  }

  /** An atom with more declared edges than a file can hold is listed without any; its graph.yaml has them all. */
  leanAtom(row: Row): string {
    const declared = row.atom.edges.filter(({ inferred }) => !inferred);
    const piece = this.#atom(row, declared);
    return declared.length === 0 || this.fits(this.#wrap(row.atom.domain, [piece])) ? piece : this.#atom(row, []);
  }

  /** What a domain's opening and closing tags cost. */
  clusterCost(domain: string): number {
    return this.cost(this.#wrap(domain, [""]));
  }

  /** Edges per atom, over the whole of these domains. */
  density(domains: readonly string[]): number {
    const counts = domains.flatMap((domain) => this.#domains.get(domain) ?? []);
    return sum(counts, ({ edges }) => edges) / sum(counts, ({ atoms }) => atoms);
  }

  /** Tokenises as little as it can: a token is at least a byte, and the count stops once it is over. */
  fits(pieces: readonly string[]): boolean {
    let bound = sum(pieces, (piece) => Buffer.byteLength(piece));
    let counted = 0;
    for (const piece of pieces) {
      if (bound <= this.room || counted > this.room) break;
      const tokens = this.cost([piece]);
      counted += tokens;
      bound -= Buffer.byteLength(piece) - tokens;
    }
    return bound <= this.room;
  }

  cost(pieces: readonly string[]): number {
    return sum(pieces, (piece) => {
      const tokens = this.#costs.get(piece) ?? countTokens(piece);
      this.#costs.set(piece, tokens);
      return tokens;
    });
  }

  tooSmall(what: string): SkillpressError {
    const message = `An index of ${plural(this.budget, "token")} has no room for ${what}.`;
    return new SkillpressError("index-budget-too-small", message, {
      hint: "Raise --index-budget, or pass `--index-budget none` for one flat index.",
      exitCode: 2,
    });
  }

  #wrap(domain: string, atoms: string[]): string[] {
    return wrapCluster({ name: domainLabel(domain), density: this.density([domain]) }, atoms);
  }

  /** `edges` are all the atom's, its declared ones or none, so their number tells them apart. */
  #atom({ atom, href }: Row, edges: Edge[]): string {
    const { id, kind, tokens, q } = atom;
    const summary = this.summaryOf(id);
    const last = lastWritten.get(atom);
    if (last?.summary === summary && last.href === href && last.edges === edges.length) return last.piece;
    const piece = writeIndexAtom({ id, kind, tokens: tokens.full, q, summary, edges, href });
    lastWritten.set(atom, { summary, href, edges: edges.length, piece });
    return piece;
  }
}

export function byDomain(rows: readonly Row[]): [domain: string, rows: Row[]][] {
  return [...groupBy(rows, ({ atom }) => atom.domain)].sort(([a], [b]) => compareText(a, b));
}

export function domainLabel(domain: string): string {
  const label = oneLine(domain);
  return label.length > MAX_DOMAIN_CHARACTERS ? `${[...label].slice(0, MAX_DOMAIN_CHARACTERS).join("")}…` : label;
}
