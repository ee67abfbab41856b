import { resolve } from "node:path";
import type { BuildOptions, BuildResult, Progress } from "@skillpress/compiler/api";
import { build } from "../../api/build.ts";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { ProgressLine } from "../../print/progress.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import { tuneEngineForShortRun } from "../../tune-engine.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { formatLeftOut, formatSummary } from "./summary.ts";

interface Options extends CommonOptions, Omit<BuildOptions, "root" | "files" | "remarkPlugins" | "onProgress"> {
  leftOut?: boolean;
  verbose?: boolean;
}

const STAGES: Record<Progress["stage"], string> = {
  discover: "Finding files",
  parse: "Compiling",
  link: "Linking",
  emit: "Indexing",
  write: "Writing",
};

export async function run(options: Options, root: string): Promise<ExitCode> {
  const { out, name, version, parser, indexBudget, keepGoing, strict, workers } = options;
  tuneEngineForShortRun();
  const progress = new ProgressLine(process.stderr);
  const result = await build({
    root,
    out: out && resolve(out),
    name,
    version,
    parser,
    indexBudget,
    keepGoing,
    strict,
    workers,
    report: options.report,
    onProgress: ({ stage, done, total }) => progress.show(STAGES[stage], done, total),
  }).finally(() => progress.clear());

  if (options.json) printDocument(result, options);
  else printText(result, options, root);
  return result.ok ? 0 : 1;
}

function printDocument({ ok, diagnostics, summary, out, files, leftOut }: BuildResult, options: Options): void {
  printJson({ ok, diagnostics, summary, out, files, left_out: options.leftOut ? leftOut : undefined });
}

function printText(result: BuildResult, { verbose, leftOut }: Options, root: string): void {
  const printing = { style: styleFor(process.stderr), lineAt: sourceLines(root), verbose };
  process.stderr.write(formatDiagnostics(result.diagnostics, printing));
  const style = styleFor(process.stdout);
  if (leftOut) process.stdout.write(formatLeftOut(result.leftOut, style));
  process.stdout.write(formatSummary(result, { style, seconds: process.uptime(), listedLeftOut: leftOut }));
}
