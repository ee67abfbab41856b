import { resolve } from "node:path";
import { type BuildOptions, buildIfChanged, outputFolder, type Progress } from "@skillpress/compiler/build";
import { layoutIn } from "@skillpress/model/stored-layout";
import { toRequest } from "../../api/build.ts";
import { withPlugins } from "../../plugins/with-plugins.ts";
import { ProgressLine } from "../../print/progress.ts";
import { printJson } from "../../print/terminal.ts";
import { restoreEngine, tuneEngine } from "../../tune-engine.ts";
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

/** The first leaves the workers time to start, and each takes a system call. */
const TUNINGS = { firstAfterFiles: 1, filesBetween: 50 };

export async function run(options: Options, root: string): Promise<ExitCode> {
  const { name, version, parser, layout, indexBudget, keepGoing, strict, workers, report, cache, plugins } = options;
  const out = options.out && resolve(options.out);
  const request = await toRequest({
    root,
    out,
    name,
    version,
    parser,
    layout,
    indexBudget,
    keepGoing,
    strict,
    workers,
    report,
    cache,
    plugins,
  });
  const tune = ({ stage, done, total }: Progress): void => {
    const isDue = total === 1 || done === total || (done ?? 0) % TUNINGS.filesBetween === TUNINGS.firstAfterFiles;
    if (stage !== "discover" && isDue) tuneEngine(options.watch ? "long" : "short");
  };
  if (options.watch) {
    const { runWatch } = await import("./watch.ts");
    return runWatch({ ...request, onProgress: tune }, options, root).finally(restoreEngine);
  }

  const before = layoutIn(outputFolder(request));
  const progress = new ProgressLine(process.stderr);
  const result = await buildIfChanged({
    ...(await withPlugins(request)),
    onProgress: ({ stage, done, total }) => {
      tune({ stage, done, total });
      progress.show(STAGES[stage], done, total);
    },
  }).finally(() => {
    progress.clear();
    restoreEngine();
  });

  if (options.json) printJson(toDocument(result, options));
  else printText(result, options, root, before);
  return result.ok ? 0 : 1;
}
