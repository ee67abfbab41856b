import type { CompileOptions, CompileResult } from "../api.ts";
import type { FileSettings } from "../compile-file.ts";
import type { Origin } from "../discover/discover.ts";
import { type FileSystem, memoryFileSystem, realRoot } from "../discover/file-system.ts";
import { sourceFileSystem } from "../discover/output-folder.ts";
import { type EmitTools, plainTools } from "../emit/tools.ts";
import { type Installed, loadInstalled } from "../installed/load-installed.ts";
import { BUILT_IN_PASSES } from "../passes/list.ts";
import { type PipelineInput, runPipeline } from "../pipeline.ts";
import type { Inputs } from "./cache/inputs.ts";
import type { ResultCache } from "./cache/result-cache.ts";
import type { UnitCache } from "./cache/unit-cache.ts";
import { fileCompiler } from "./file-compiler.ts";
import type { BuildRequest } from "./request.ts";

/** What makes a run quicker. None of it changes the result. */
export interface Savings {
  units?: UnitCache;
  results?: ResultCache;
  /** Where the file system notes what it is asked. With them, a build leaves an outline for the next. */
  inputs?: Inputs;
  tools?: Partial<EmitTools>;
  /** For a check, which needs no projections. */
  fileSettings?: Partial<FileSettings>;
}

/** `out` is a real path. */
export function originOf({ files, root = "." }: CompileOptions, out?: string): Origin {
  if (files) return { fileSystem: memoryFileSystem(files) };
  const real = realRoot(root);
  return { fileSystem: sourceFileSystem(real, out), root: real, out };
}

export async function toPipelineInput(
  request: BuildRequest,
  origin: Origin,
  { units, results, tools, fileSettings }: Savings = {},
  installed?: Installed,
): Promise<PipelineInput> {
  // Checking what a user's passes return takes a library that most builds never load.
  const added = request.passes?.length ? (await import("../passes/adopt.ts")).adoptAll(request.passes) : [];
  const passes = [...BUILT_IN_PASSES, ...added, ...(request.lastPasses ?? [])];
  const compilePack = async (fileSystem: FileSystem, root: string, others: Installed): Promise<CompileResult> =>
    runPipeline(
      await toPipelineInput({ root, keepGoing: true, plugins: false }, { fileSystem }, { units, results }, others),
    );
  return {
    ...origin,
    options: request,
    passes,
    installed: installed ?? (await loadInstalled(origin.fileSystem, compilePack)),
    openCompiler: fileCompiler(request, passes, units, fileSettings),
    recall: (key, work) => (results ? results.recall(key, work) : work()),
    tools: { ...plainTools(), ...tools },
    review: request.review,
  };
}
