import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Layout } from "@skillpress/model/layout";
import type { Settings } from "../config/settings.ts";
import type { Corpus } from "../discover/corpus.ts";
import type { Artifact } from "../emit/artifact.ts";
import type { LinkedBuild } from "../emit/linked-build.ts";
import type { Graph } from "../link/graph.ts";
import type { ParsedFile } from "../lower/parsed-file.ts";
import type { ProjectedAtom } from "../lower/unit.ts";
import type { MarkdownProcessor } from "../parse/processor.ts";
import type { InferredEdge, Pass, PassFile, TextEdit } from "../pass.ts";

/**
 * The hooks of `Pass`, over the compiler's own data, which may change from release to release. `adopt` turns a user's
 * pass into one of these, so the pipeline knows only one kind.
 */
export interface BuiltInPass {
  name: string;
  /** A transform that needs other files. It runs first, so the cache and the threads see only what it made. */
  transformAll?(sources: Sources): Promise<void>;
  transform?(file: SourceFile): readonly TextEdit[];
  collect?(file: SourceFile, atoms: readonly ProjectedAtom[]): unknown;
  /** What `infer` may read of a file's notes when it is linking other files. */
  outline?(collected: unknown): unknown;
  infer?(graph: Graph, recall: Recall): Iterable<InferredEdge>;
  validate?(graph: Graph): Iterable<Verdict>;
  emit?(build: LinkedBuild): Files | Promise<Files>;
  /** Its `emit` waits for the files of the passes before it. The others run side by side. */
  readsArtifacts?: true;
  /** Its `emit` runs only for this layout. */
  layout?: Layout;
}

/** A repo before any of it is compiled. */
export interface Sources {
  corpus: Corpus;
  /** As they are then. Later stages leave more of them out. */
  paths: readonly string[];
  settings: Settings;
  processor: MarkdownProcessor;
  /** The user's. */
  passes: readonly Pass[];
}

/** Does `work`, unless an earlier build did. `key` must stand for all that it reads, and the result must be plain JSON. */
export type Recall = <Result>(key: string, work: () => Result) => Result;

type Files = Iterable<readonly [path: string, artifact: Artifact]>;

export type SourceFile = ParsedFile & Pick<PassFile, "role">;

export interface Verdict {
  diagnostic: Diagnostic;
  /** The atoms that cannot be published if this is an error. */
  ids?: readonly string[];
  fix?: TextEdit[];
}
