import type { Atom, Edge } from "@skillpress/model/atom";
import { writeIndexAtom } from "@skillpress/model/formats/index-xml";
import { nameOf, slugify } from "@skillpress/model/ids";
import { asText, CountedText } from "./counted-text.ts";
import { joinKeywords, keywordsOf, openingOf } from "./index-gist.ts";
import { type Term, termsOf } from "./index-topics.ts";

/** A gist's size that stands for the whole summary. */
export const WHOLE = Number.POSITIVE_INFINITY;
/** In bytes. A part's id already holds its heading or file name. */
export const PART_GIST = 52;
/** In characters. Nothing in an index reaches further into a description. */
const MAX_READ = 400;

interface Words {
  keywords: string[];
  /** Only a skill has any. */
  terms: Term[];
}

/** A form is a way to list an atom. Its edges are all the atom's, its declared ones or none, so it holds their number. */
export type CountedForm = [form: string, tokens: number];

/** An atom as indexes list it. It is written for each layout that is tried, so it keeps what it has written. */
export class IndexEntry {
  #words: Words | undefined;
  #pieces: Map<string, CountedText> | undefined;

  /**
   * `prepared` is from `writeEntry`, and `counted` from an earlier build of the same atom. `ownHref` is where it leads
   * if it has no sub-index.
   */
  constructor(
    readonly atom: Atom,
    readonly summary: string,
    private readonly prepared: string | Uint8Array,
    private readonly counted?: CountedForm[],
    private readonly ownHref?: string,
  ) {}

  get words(): Words {
    const { id, role } = this.atom;
    this.#words ??=
      role === "skill"
        ? (JSON.parse(asText(this.prepared)) as Words)
        : { keywords: keywordsOf(this.summary, nameOf(id)), terms: [] };
    return this.#words;
  }

  gist(maxBytes: number): string {
    if (maxBytes === WHOLE) return this.summary;
    if (this.atom.parent) return partGist(this.atom, this.summary, maxBytes);
    return joinKeywords(this.words.keywords, maxBytes) || openingOf(this.summary, maxBytes);
  }

  /** As its parent's sub-index lists it, if it has no sub-index of its own. */
  asPart(): CountedText {
    return new CountedText(this.prepared);
  }

  piece(text: string, edges: Edge[], href = this.ownHref): CountedText {
    const form = `${edges.length} ${href} ${text}`;
    this.#pieces ??= new Map();
    let piece = this.#pieces.get(form);
    if (!piece) {
      const tokens = this.counted?.find((each) => each[0] === form)?.[1];
      piece = new CountedText(writeLines(this.atom, text, edges, href), tokens);
      this.#pieces.set(form, piece);
    }
    return piece;
  }

  /** The forms whose tokens a layout has had to count. */
  countedForms(): CountedForm[] {
    return [...(this.#pieces ?? [])].filter((each) => each[1].isCounted).map(([form, { tokens }]) => [form, tokens]);
  }
}

/** What can be made of an atom before the layout is known, and so cached: a skill's words, or any other's lines. */
export function writeEntry(atom: Atom, summary: string, href?: string): string {
  if (atom.role !== "skill") return writeLines(atom, partGist(atom, summary, PART_GIST), declaredEdges(atom), href);
  // A summary is often only the first sentence, and a later one may say when to use a skill.
  const [name, text] = [nameOf(atom.id), atom.description.slice(0, MAX_READ)];
  const words: Words = { keywords: keywordsOf(text, name), terms: termsOf(name, text) };
  return JSON.stringify(words);
}

export function declaredEdges({ edges }: Atom): Edge[] {
  return edges.filter(({ inferred }) => !inferred);
}

/** A part's summary opens with its title, which its id mostly repeats. Parts are too many to weigh each word of. */
function partGist({ id, name, role }: Atom, summary: string, maxBytes: number): string {
  const repeats = summary.startsWith(name) && (role === "section" || id.endsWith(slugify(name)));
  const after = repeats ? /^(?:: | — |：)(.+)/.exec(summary.slice(name.length))?.[1] : undefined;
  return openingOf(after ?? summary, maxBytes);
}

function writeLines({ id, kind, tokens, q }: Atom, summary: string, edges: Edge[], href?: string): string {
  return writeIndexAtom({ id, kind, tokens: tokens.full, q, summary, edges, href });
}
