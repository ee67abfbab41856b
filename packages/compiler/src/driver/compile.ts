import type { Analysis } from "../analysis.ts";
import type { CompileOptions, CompileResult } from "../api.ts";
import type { FileSettings } from "../compile-file.ts";
import { runAnalysis, runPipeline } from "../pipeline.ts";
import { withTextArtifacts } from "./as-text.ts";
import { originOf, toPipelineInput } from "./pipeline-input.ts";

/** Compiles a repo, or files in memory, into artifacts. It writes nothing, and returns faults as diagnostics. */
export async function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return withTextArtifacts(await runPipeline(await toPipelineInput(options, originOf(options))));
}

/** The stages up to validation. `out` is the real path of the build folder, which holds no sources. */
export async function analyse(
  options: CompileOptions,
  out?: string,
  fileSettings?: Partial<FileSettings>,
): Promise<Analysis> {
  return runAnalysis(await toPipelineInput(options, originOf(options, out), { fileSettings }));
}
