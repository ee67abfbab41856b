import { resolve } from "node:path";
import type { BuildOptions, Progress } from "@skillpress/compiler/api";
import { buildIfChanged } from "@skillpress/compiler/build";
import { toRequest } from "../../api/build.ts";
import { ProgressLine } from "../../print/progress.ts";
import { printJson } from "../../print/terminal.ts";
import { collectSoonerIfLarge, tuneEngineForShortRun } from "../../tune-engine.ts";
import type { ExitCode } from "../define.ts";
import { type PrintOptions, printText, toDocument } from "./print.ts";

interface Options extends PrintOptions, Omit<BuildOptions, "root" | "files" | "remarkPlugins" | "onProgress"> {
  watch?: boolean;
}

const STAGES: Record<Progress["stage"], string> = {
  discover: "Finding files",
  parse: "Compiling",
  link: "Linking",
  emit: "Indexing",
  write: "Writing",
};

export async function run(options: Options, root: string): Promise<ExitCode> {
  const { name, version, parser, indexBudget, keepGoing, strict, workers, report, cache } = options;
  const out = options.out && resolve(options.out);
  const request = await toRequest({
    root,
    out,
    name,
    version,
    parser,
    indexBudget,
    keepGoing,
    strict,
    workers,
    report,
    cache,
  });
  if (options.watch) return (await import("./watch.ts")).runWatch(request, options, root);

  tuneEngineForShortRun();
  const progress = new ProgressLine(process.stderr);
  const result = await buildIfChanged({
    ...request,
    onProgress: ({ stage, done, total }) => {
      collectSoonerIfLarge();
      progress.show(STAGES[stage], done, total);
    },
  }).finally(() => progress.clear());

  if (options.json) printJson(toDocument(result, options));
  else printText(result, options, root);
  return result.ok ? 0 : 1;
}
