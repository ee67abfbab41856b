import type { Analysis } from "../analysis.ts";
import type { CompileOptions, CompileResult } from "../api.ts";
import type { FileSettings } from "../compile-file.ts";
import { type Edited, editedFileSystem } from "../discover/edited-file-system.ts";
import { runAnalysis, runPipeline } from "../pipeline.ts";
import { withTextArtifacts } from "./as-text.ts";
import { originOf, toPipelineInput } from "./pipeline-input.ts";

/** Compiles a repo, or files in memory, into artifacts. It writes nothing, and returns faults as diagnostics. */
export async function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return withTextArtifacts(await runPipeline(await toPipelineInput(options, originOf(options))));
}

/**
 * The stages up to validation. `out` is the real path of the build folder, which holds no sources.
 * The files in `edited` are read from there, to try a change before it is made.
 */
export async function analyse(
  options: CompileOptions,
  out?: string,
  fileSettings?: Partial<FileSettings>,
  edited?: Edited,
): Promise<Analysis> {
  const origin = originOf(options, out);
  if (edited) origin.fileSystem = editedFileSystem(origin.fileSystem, edited);
  return runAnalysis(await toPipelineInput(options, origin, { fileSettings }));
}
