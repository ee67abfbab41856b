import type { Atom, Edge, Role } from "@skillpress/model/atom";
import type { Diagnostic, Severity } from "@skillpress/model/diagnostic";
import type { Manifest } from "@skillpress/model/formats/manifest";
import type { Root } from "mdast";

/**
 * A step of the build. Its hooks run in the order below, and each is optional. They are synchronous, and must not change
 * what they are given. Lines and offsets are those of the transformed text; findings are moved to the author's lines.
 */
export interface Pass<Collected = unknown> {
  /** Lower-case words joined by hyphens. It is named when the pass fails. */
  name: string;
  /**
   * Stands for all that the pass depends on besides what it is given, such as its code and options. Without one,
   * nothing that the pass could affect is reused from an earlier build.
   */
  cacheKey?: string;
  /** Filters for templates: `{{ value | NAME: argument }}` calls `NAME(value, argument)`. */
  // biome-ignore lint/suspicious/noExplicitAny: a helper says for itself what it takes.
  helpers?: Readonly<Record<string, (...values: any[]) => unknown>>;
  /** Edits one Markdown source. Later passes and the build see the result; the author's file stays as it is. */
  transform?(file: PassFile): Iterable<TextEdit> | undefined;
  /** Notes what the later hooks need of one Markdown source, as data that JSON can hold. */
  collect?(file: PassFile): Collected | undefined;
  infer?(graph: PassGraph<Collected>): Iterable<InferredEdge> | undefined;
  validate?(graph: PassGraph<Collected>): Iterable<PassFinding> | undefined;
  /** Adds files to a build that has passed. A path is relative to the build folder, and must be new. */
  emit?(build: PassBuild<Collected>): Iterable<readonly [path: string, content: string | Uint8Array]> | undefined;
}

export interface PassFile {
  /** Relative to the root, with `/`. */
  readonly path: string;
  readonly role: Role;
  /** The whole file, with `\n` line ends and no byte order mark. */
  readonly text: string;
  /** Empty without any. Numbers are the text that was typed. */
  readonly frontmatter: Readonly<Record<string, unknown>>;
  /** The body. Its positions refer to `text`. */
  readonly tree: Root;
}

/** Replaces `text.slice(start, end)`. The edits of one call must not overlap. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export interface PassAtom extends Readonly<Pick<Atom, "id" | "kind" | "role" | "parent" | "name">> {
  /** Absent unless the author wrote one. */
  readonly description?: string;
  readonly source: Readonly<Atom["source"]>;
  readonly edges: readonly Readonly<Edge>[];
}

export interface PassGraph<Collected = unknown> {
  /** In byte order of their ids. */
  readonly atoms: readonly PassAtom[];
  /** What this pass's `collect` returned, by path. */
  readonly collected: ReadonlyMap<string, Collected>;
  atom(id: string): PassAtom | undefined;
  /** The innermost atom that holds a line of a file, or without a line the file's own. */
  atomAt(file: string, line?: number): PassAtom | undefined;
}

/** It is dropped if it leads to its own source, or if the source has an edge of that type to the target already. */
export interface InferredEdge extends Pick<Edge, "label" | "when" | "evidence"> {
  /** The ids of two atoms of the graph. */
  source: string;
  target: string;
  /** Any verb but `extends`. */
  type: Edge["type"];
}

export interface PassFinding extends Pick<Diagnostic, "file" | "message" | "hint"> {
  /** Reported as `plugin/RULE`. Defaults to the pass's name. */
  rule?: string;
  /** Defaults to `warning`. */
  severity?: Severity;
  line?: number;
  column?: number;
  /** Edits to the file's text, for `check --fix`. A fix that touches what a transform wrote is not offered. */
  fix?: readonly TextEdit[];
}

export interface PassBuild<Collected = unknown> extends PassGraph<Collected> {
  readonly manifest: Readonly<Manifest>;
  /** A file that an earlier pass emitted, such as `sources/skills/deploy/SKILL.md` or an atom's projection. */
  read(path: string): Uint8Array | undefined;
}
