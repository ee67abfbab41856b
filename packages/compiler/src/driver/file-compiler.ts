import type { CompileOptions } from "../api.ts";
import { countAtomsIfMany } from "../atom-count.ts";
import type { FileSettings } from "../compile-file.ts";
import { TREE_READERS } from "../lower/parsed-file.ts";
import { availableParser, createProcessor } from "../parse/processor.ts";
import type { BuiltInPass } from "../passes/built-in-pass.ts";
import type { PipelineInput } from "../pipeline.ts";
import { type RunJobs, sourcePaths } from "../read-units.ts";
import type { UnitCache } from "./cache/unit-cache.ts";
import { compileFiles } from "./threads/compile-files.ts";
import { Workers } from "./threads/workers.ts";

const USUAL_FILE_BYTES = 6000;

/** Wraps the workers and the cache around `compileFile`. A check passes `overrides`, to skip what only artifacts need. */
export function fileCompiler(
  options: CompileOptions,
  passes: readonly BuiltInPass[],
  units?: UnitCache,
  overrides?: Partial<FileSettings>,
): PipelineInput["openCompiler"] {
  const { remarkPlugins = [], onProgress } = options;
  const perFile = (options.passes ?? []).filter(({ transform, collect }) => transform || collect);
  const cache = perFile.every(({ cacheKey }) => cacheKey !== undefined) ? units : undefined;
  // A function cannot be sent to another thread.
  const isThreadBound = remarkPlugins.length + perFile.length > 0 || overrides?.inspect;

  return async ({ sectionTokens, ceilings, layout, parser: wanted }, corpus) => {
    const parser = await availableParser(remarkPlugins.length > 0 ? "remark" : wanted);
    const workers = new Workers(parser, isThreadBound ? 0 : options.workers);
    // They take as long to start as the sources take to read.
    if (cache?.isEmpty ?? true) workers.prepareFor(USUAL_FILE_BYTES * sourcePaths(corpus).length);
    const processor = await createProcessor(parser, [...TREE_READERS, ...remarkPlugins]);
    const settings = { sectionTokens, ceilings, layout, ...overrides };
    const run: RunJobs = async (jobs) => {
      try {
        await countAtomsIfMany(jobs, settings, processor);
        return await compileFiles(jobs, { settings, processor, passes, workers, onProgress });
      } finally {
        workers.dismiss();
      }
    };
    const keys = perFile.map(({ name, cacheKey }) => [name, cacheKey]);
    return { parser, processor, compileFiles: cache?.around(run, { ...settings, parser, keys }) ?? run };
  };
}
