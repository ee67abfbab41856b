import type { Analysis, Review } from "./analysis.ts";
import type { CompileOptions, CompileResult } from "./api.ts";
import type { Settings } from "./config/settings.ts";
import type { Corpus } from "./discover/corpus.ts";
import { discover, type Origin } from "./discover/discover.ts";
import { emit } from "./emit/emit.ts";
import type { EmitTools } from "./emit/tools.ts";
import type { Installed } from "./installed/load-installed.ts";
import { gatherSources } from "./link/gather-sources.ts";
import type { Graph } from "./link/graph.ts";
import { link } from "./link/link.ts";
import { linkPinSets } from "./link/pin-sets.ts";
import { prune } from "./link/prune.ts";
import { toManifest } from "./link/to-manifest.ts";
import type { BuiltInPass, Recall } from "./passes/built-in-pass.ts";
import { subjectsOf } from "./passes/collect/subjects.ts";
import { infer, validate } from "./passes/run-passes.ts";
import { SourceMaps } from "./passes/source-maps.ts";
import { type FileCompiler, UnitReader } from "./read-units.ts";
import { excuseHostFiles, gatherDiagnostics, mayEmit, toResult } from "./result.ts";

export interface PipelineInput extends Origin {
  options: CompileOptions;
  passes: readonly BuiltInPass[];
  installed: Installed;
  /** Gives the way to run `compileFile`, once the settings are known. */
  openCompiler(settings: Settings, corpus: Corpus): Promise<FileCompiler>;
  recall: Recall;
  tools: EmitTools;
  review?: Review;
  onAnalysis?(analysis: Analysis): void;
}

/** From files to a validated graph. A check stops here. */
export async function runAnalysis(input: PipelineInput): Promise<Analysis> {
  const { options, passes, installed, tools } = input;

  options.onProgress?.({ stage: "discover" });
  const { corpus, settings, ...found } = await discover(input, options);

  // Each file on its own: parse, transform, lower, project, collect.
  const { parser, processor, compileFiles } = await input.openCompiler(settings, corpus);
  const sources = { corpus, paths: corpus.paths(), settings, processor, passes: options.passes ?? [] };
  for (const pass of passes) await pass.transformAll?.(sources);
  const reader = new UnitReader(corpus, settings.pack, compileFiles);
  const units = await reader.readAll(settings.layout);

  options.onProgress?.({ stage: "link" });
  const graph = finishGraph(await link(units, reader, installed, tools.memos), passes, input.recall);
  const { pinSets, ...pinned } = linkPinSets(graph, settings, tools.memos);

  const diagnostics = [...found.diagnostics, ...excuseHostFiles(graph.diagnostics, units), ...pinned.diagnostics];
  return {
    ...sources,
    parser,
    graph,
    pinSets,
    diagnostics,
    sourceMaps: new SourceMaps(units, corpus),
  };
}

export function finishGraph(linked: Graph, passes: readonly BuiltInPass[], recall: Recall): Graph {
  infer(passes, linked, recall);
  validate(passes, linked);
  return prune(linked);
}

/** From files to artifacts, in memory. */
export async function runPipeline(input: PipelineInput): Promise<CompileResult> {
  const { options, passes, tools } = input;
  const analysis = await runAnalysis(input);
  const { corpus, settings, graph, pinSets } = analysis;
  input.onAnalysis?.(analysis);

  const compiled = new Set(graph.nodes.map(({ file }) => file));
  const sources = gatherSources(graph, compiled, corpus);
  const manifest = toManifest(graph, compiled, settings.pack, tools.memos);
  const diagnostics = await gatherDiagnostics(analysis, input.review);

  options.onProgress?.({ stage: "emit" });
  const contents = { settings, graph, manifest, sources, subjects: subjectsOf(graph.files), pinSets, diagnostics };
  const artifacts = mayEmit(diagnostics, options) ? await emit(passes, contents, tools) : undefined;
  return toResult(analysis, contents, artifacts, options);
}
