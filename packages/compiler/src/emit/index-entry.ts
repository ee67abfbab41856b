import type { Atom, Edge } from "@skillpress/model/atom";
import { writeIndexAtom } from "@skillpress/model/formats/index-xml";
import { Piece } from "./index-piece.ts";

/** One way to list an atom. Its edges are all the atom's, its declared ones or none, so their number tells them apart. */
type Form = [edges: number, href: string | undefined];

export type CountedForm = [...Form, tokens: number];

/** An atom as indexes list it. It is written for each layout that is tried, so it keeps what it has written. */
export class IndexEntry {
  readonly #usual: Piece;
  #others: [...Form, piece: Piece][] | undefined;

  /** `usual` is its lines with every edge and no href. `counted` is from an earlier build of the same atom. */
  constructor(
    readonly atom: Atom,
    private readonly summary: string,
    usual: Uint8Array,
    private readonly counted?: CountedForm[],
  ) {
    this.#usual = new Piece(usual, findForm(counted, atom.edges.length));
  }

  piece(edges: Edge[], href?: string): Piece {
    if (href === undefined && edges.length === this.atom.edges.length) return this.#usual;
    let piece = findForm(this.#others, edges.length, href);
    if (!piece) {
      piece = new Piece(writeEntry(this.atom, this.summary, edges, href), findForm(this.counted, edges.length, href));
      this.#others ??= [];
      this.#others.push([edges.length, href, piece]);
    }
    return piece;
  }

  /** The forms whose tokens a layout has had to count. */
  countedForms(): CountedForm[] {
    const forms: [...Form, Piece][] = [[this.atom.edges.length, undefined, this.#usual], ...(this.#others ?? [])];
    return forms.filter((form) => form[2].isCounted).map(([edges, href, { tokens }]) => [edges, href, tokens]);
  }
}

function findForm<Value>(forms: [...Form, Value][] | undefined, edges: number, href?: string): Value | undefined {
  return forms?.find((form) => form[0] === edges && form[1] === href)?.[2];
}

export function writeEntry({ id, kind, tokens, q }: Atom, summary: string, edges: Edge[], href?: string): Uint8Array {
  return Buffer.from(writeIndexAtom({ id, kind, tokens: tokens.full, q, summary, edges, href }));
}
