import { basename, dirname } from "node:path";
import { loadSettings } from "@skillpress/compiler/config";
import { DEFAULT_OUT } from "@skillpress/compiler/repo";
import { readInside } from "@skillpress/model/read-inside";
import { formatNumber } from "@skillpress/model/text";
import { type ConvertOptions, type ConvertResult, convert } from "@skillpress/pack/convert";
import { reviseReport } from "@skillpress/report/html/write-report";
import { printJson, type Style, styleFor } from "../../print/terminal.ts";
import { formatUnkeptLayout } from "../build/layout-notes.ts";
import { formatOutput } from "../build/summary.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

type Options = ReaderOptions & Pick<ConvertOptions, "layout" | "out" | "indexBudget">;

export async function run(options: Options, dir = options.dir): Promise<ExitCode> {
  const result = await convert({ ...options, dir, reviseReport });
  const { from, layout, out, indexBudget = null, files } = result;
  if (options.json) printJson({ ok: true, from, layout, out, index_budget: indexBudget, files });
  else {
    const style = styleFor(process.stdout);
    process.stdout.write(format(result, style) + (await layoutAdvice(result, options, style)));
  }
  return 0;
}

/** Nothing for a copy, which no build will write over. */
async function layoutAdvice({ out, layout }: ConvertResult, options: Options, style: Style): Promise<string> {
  const isDefaultFolder = basename(out) === DEFAULT_OUT;
  if (options.out && !isDefaultFolder) return "";
  const root = isDefaultFolder ? dirname(out) : process.cwd();
  const { settings } = await loadSettings((path) => readInside(root, path), basename(root), {});
  return formatUnkeptLayout(layout, settings.configuredLayout, style);
}

function format({ layout, out, indexBudget, files }: ConvertResult, style: Style): string {
  const budget =
    typeof indexBudget === "number" ? `an index budget of ${formatNumber(indexBudget)}` : "no index budget";
  const headline =
    indexBudget === undefined
      ? `${style.green("✓")} The build is in the ${layout} layout already.`
      : `${style.bold(style.green("✓ Converted"))} to the ${layout} layout, with ${budget}`;
  return `${headline}\n\n${formatOutput(out, files, style)}\n`;
}
