import type { Card, Contract, Level, LineRange, Role, Routing, Status } from "@skillpress/model/atom";
import type { Diagnostic, Position } from "@skillpress/model/diagnostic";
import type { PackedText } from "@skillpress/model/formats/packed/text";
import type { Kind } from "@skillpress/model/kinds";
import type { AtomTerms } from "@skillpress/model/search/fields";
import type { Verb } from "@skillpress/model/verbs";
import type { Artifact } from "../emit/artifact.ts";
import type { TextEdit } from "../pass.ts";
import type { Field, Projections } from "../projections/projectable.ts";

/** An id, a skill's name or a `path#anchor`, as written. */
export interface Reference extends Position {
  text: string;
}

export interface DeclaredEdge extends Reference {
  type: Verb;
  label?: string;
}

/** What frontmatter, or a section's comment, says about an atom. */
export interface Declaration {
  id?: Reference;
  kind?: Kind;
  description?: string;
  version?: string;
  domain?: string;
  tags: string[];
  status?: Status;
  quality?: number;
  edges: DeclaredEdge[];
  contract?: Contract<Reference>;
  contractAt?: Position;
  routing?: Routing;
  fields: Field[];
}

/** An atom as far as its own file can tell: projected, but without an id or resolved edges. */
export interface AtomDraft {
  role: Role;
  kind: Kind;
  name: string;
  /** Where frontmatter gives the name. */
  nameAt?: Position;
  /** For a section, what its id appends to its file's. */
  slug?: string;
  anchor?: string;
  lines: LineRange;
  declared: Declaration;
  cards: Card[];
  projections: Omit<Projections, "text"> & {
    summary: string;
    /** For the `prime` layout. */
    files?: Record<Level, Artifact>;
    /** For the packed layout: the JSON of a `PackedText`. */
    packed?: Uint8Array;
    /** Set by the cache, and the same only for drafts that are the same in every way. */
    origin?: string;
  };
  terms: AtomTerms;
  contentHash: string;
}

/** A draft whose projections are still text. */
export interface ProjectedAtom extends Omit<AtomDraft, "projections"> {
  projections: Projections & { packed?: PackedText };
}

/** A mention of another file or section. `path` is in backticks; `marker` is a `[ref: #anchor]` within prose. */
export interface Citation extends Position {
  type: "link" | "path" | "marker";
  target: string;
  /** Followed if it resolves, but too likely an example to warn about if it does not. */
  doubtful?: true;
  /** Set for a file that the agent is told to write. The repo's file of that name does not ship for it. */
  isOutput?: true;
}

/** What an atom gains through `extends`. */
export interface Inheritance {
  description?: string;
  fields: Field[];
}

export interface SourceEdit extends TextEdit {
  /** Where its text came from, if not from what it replaces. The span is empty unless the text is a copy of it. */
  origin?: [start: number, end: number];
}

export interface Transformed {
  text: string;
  /** Each transform's edits, which count in the text that the one before it left. */
  rounds: (readonly TextEdit[])[];
}

/**
 * How a file that has its role from a host's conventions gets its id. One that would be a document anyway keeps a
 * document's id. Any other takes its ids last, so that it moves none.
 */
export type Naming = "as-document" | "last";

/** All that the later stages need from one file. */
export interface SourceUnit {
  path: string;
  /** The file's own atom, then its sections; or all the atoms of a `.prime` file. Empty if the file turned out to be no source. */
  atoms: AtomDraft[];
  isDraft: boolean;
  /** Set where it counts as a draft because of `metadata.internal`. */
  isInternal?: true;
  naming?: Naming;
  /** What each pass's `collect` returned, by the pass's name. */
  collected: Record<string, unknown>;
  /** Absent unless a transform has edited it. Every line number in the unit is then one of that text. */
  transformed?: Transformed;
  anchors: [anchor: string, lines: LineRange][];
  markers: string[];
  citations: Citation[];
  diagnostics: Diagnostic[];
  /** The bytes that it was read from, for the cache. */
  bytes: Uint8Array;
}

/** A unit before it is encoded. But for the search terms, it must be data that JSON can hold. */
export interface CompiledFile extends Omit<SourceUnit, "atoms" | "bytes"> {
  atoms: ProjectedAtom[];
}
