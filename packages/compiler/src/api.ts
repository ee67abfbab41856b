import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Manifest } from "@skillpress/model/formats/manifest";
import type { Layout } from "@skillpress/model/layout";
import type { PluggableList } from "unified";
import type { BuiltFile } from "./emit/artifact.ts";
import type { Pass } from "./pass.ts";

export type ParserName = "native" | "remark";

export interface CompileOptions {
  /** The repo to read. Defaults to the working folder. */
  root?: string;
  /** Files to compile instead of reading a folder, by relative path. */
  files?: Record<string, string | Uint8Array>;
  /** The pack's name, such as `@kitchen`. */
  name?: string;
  version?: string;
  /** Defaults to `native`, and to `remark` where no native binary loads. Both give the same bytes. */
  parser?: ParserName;
  /** The tokens that one index file may hold. */
  indexBudget?: number | "none";
  /** `prime` by default, with a folder for each atom. `packed` has a few dozen files beside the sources. */
  layout?: Layout;
  /** The host that templates are rendered for, such as `codex`. Defaults to the configured one. */
  host?: string;
  /** Despite errors, produce everything that is not broken and needs nothing broken. */
  keepGoing?: boolean;
  /** Let warnings fail the build. */
  strict?: boolean;
  /** Threads besides the main one. Chosen from the size of the corpus by default. */
  workers?: number;
  /** They may add syntax, annotations and messages, but cannot rewrite text. They imply remark and one thread. */
  remarkPlugins?: PluggableList;
  /** They run after the built-in passes, in this order. One that transforms or collects implies one thread. */
  passes?: readonly Pass[];
  /** Whether to run the plugins that `skillpress.yaml` lists. Unless it is set, a repo that lists any is refused. */
  plugins?: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface BuildOptions extends CompileOptions {
  /** The folder to write. Defaults to `dist` in the root. */
  out?: string;
  /** Also write `report.html`. */
  report?: boolean;
  /** False to neither read nor write the cache. The result is the same either way. */
  cache?: boolean;
}

export interface Progress {
  stage: "discover" | "parse" | "link" | "emit" | "write";
  done?: number;
  total?: number;
}

export interface LeftOut {
  /** A folder's path ends with `/`. */
  path: string;
  reason: string;
}

export interface Summary {
  name: string;
  version: string;
  parser: ParserName;
  atoms: number;
  /** Atoms by role. */
  roles: Record<string, number>;
  edges: number;
  files_compiled: number;
  /** Copied to `sources/` without being compiled. */
  files_copied: number;
  files_left_out: number;
  index_tokens: number;
  /** The `full` tokens of every compiled file, each counted once. */
  corpus_tokens: number;
  errors: number;
  warnings: number;
}

export interface CompileResult {
  /** False if there is an error, or a warning under `strict`. */
  ok: boolean;
  diagnostics: Diagnostic[];
  summary: Summary;
  leftOut: LeftOut[];
  /** The layout that the options or the configuration ask for. Absent if neither does. */
  chosenLayout?: Layout;
  /** The layout that the configuration asks for. Absent if it asks for none. */
  configuredLayout?: Layout;
  /** Absent when the build failed without `keepGoing`. */
  manifest?: Manifest;
  /** Empty when the build failed without `keepGoing`. */
  artifacts: Map<string, BuiltFile>;
}

export interface WriteCounts {
  written: number;
  unchanged: number;
  removed: number;
}

export interface BuildResult extends CompileResult {
  /** The absolute path of the build folder. */
  out: string;
  /** Absent when nothing was written. */
  files?: WriteCounts;
}

/** What there is to tell of a build, without the build itself. */
export type BuildOutcome = Omit<BuildResult, "manifest" | "artifacts">;
