import { groupBy, sum } from "@skillpress/model/collections";
import { countSeverity, type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { compareText } from "@skillpress/model/text";
import { type Analysis, analyse, type Given } from "./analyse.ts";
import type { CompileOptions, CompileResult } from "./api.ts";
import type { Settings } from "./config/settings.ts";
import type { Artifacts } from "./emit/artifact.ts";
import { withTextArtifacts } from "./emit/as-text.ts";
import { type Emitted, emit } from "./emit/emit.ts";
import { gatherSources } from "./link/gather-sources.ts";
import { toManifest } from "./link/to-manifest.ts";

/** Compiles a repo, or files in memory, into artifacts. It writes nothing, and returns faults as diagnostics. */
export async function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return withTextArtifacts(await compileFor(undefined, options));
}

/** Further checks. What it returns stands in for the compiler's warnings and notes, but not for its errors. */
export type Review = (analysis: Analysis) => Promise<Diagnostic[]>;

/** Lets a package that the compiler may not import add checks and files to a build. */
export interface Extension {
  review?: Review;
  moreArtifacts?: (built: Emitted & { manifest: Manifest; diagnostics: Diagnostic[]; settings: Settings }) => Artifacts;
}

/** What a writer is told before the build is whole, so that it can make a start. */
export interface Previews {
  onLinked(atoms: number): void;
  /** Once the build is known to have passed: the atoms' files and the sources. Returns whether it began. */
  beginWriting(files: Artifacts): boolean;
}

/** `out` is the real path of the folder that the artifacts are meant for. */
export async function compileFor(
  out: string | undefined,
  options: CompileOptions & Extension,
  review?: Review,
  given?: Given & Partial<Previews>,
): Promise<CompileResult> {
  const { onProgress } = options;
  const analysis = await analyse(options, out, undefined, given);
  const { corpus, settings, parser, graph, pinSets } = analysis;
  const { pack } = settings;
  given?.onLinked?.(graph.nodes.length);
  const compiled = new Set(graph.nodes.map(({ file }) => file));
  const sources = gatherSources(graph, compiled, corpus);
  const manifest = toManifest(graph, compiled, pack);

  const own = [...analysis.diagnostics, ...corpus.diagnostics];
  const diagnostics = sortDiagnostics(
    review ? [...own.filter(({ severity }) => severity === "error"), ...(await review(analysis))] : own,
  );
  const [errors, warnings] = [countSeverity(diagnostics, "error"), countSeverity(diagnostics, "warning")];
  const ok = errors === 0 && !(options.strict && warnings > 0);
  onProgress?.({ stage: "emit" });
  const texts = graph.nodes.map(({ draft }) => draft);
  const subjects = new Map([...compiled].map(({ unit }) => [unit.path, unit.subject ?? ""]));
  const offline = { subjects, pinSets };
  const more = (rest: Emitted): Artifacts =>
    options.moreArtifacts?.({ ...rest, manifest, diagnostics, settings }) ?? new Map();
  const emitted =
    ok || options.keepGoing
      ? await emit({
          pack,
          manifest,
          texts,
          sources,
          indexBudget: settings.indexBudget,
          offline,
          more,
          atomCache: given?.atomCache,
          files: given?.files,
          beginWriting: given?.beginWriting,
        })
      : undefined;
  const leftOut = corpus
    .leftOut()
    .filter(({ path }) => !sources.has(path))
    .sort((a, b) => compareText(a.path, b.path));
  return {
    ok,
    diagnostics,
    leftOut,
    manifest: emitted && manifest,
    artifacts: emitted?.artifacts ?? new Map(),
    summary: {
      name: pack.name,
      version: pack.version,
      parser,
      atoms: manifest.atoms.length,
      roles: Object.fromEntries(
        [...groupBy(manifest.atoms, ({ role }) => role)].map(([role, atoms]) => [role, atoms.length]),
      ),
      edges: sum(manifest.atoms, ({ edges }) => edges.length),
      files_compiled: compiled.size,
      files_copied: sources.size - compiled.size,
      files_left_out: leftOut.length,
      index_tokens: emitted?.indexTokens ?? 0,
      corpus_tokens: sum(manifest.atoms, ({ role, tokens }) => (role === "section" ? 0 : tokens.full)),
      errors,
      warnings,
    },
  };
}
