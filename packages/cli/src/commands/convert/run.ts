import { formatNumber } from "@skillpress/model/text";
import { type ConvertOptions, type ConvertResult, convert } from "@skillpress/pack/convert";
import { reviseReport } from "@skillpress/report/html/write-report";
import { printJson, type Style, styleFor } from "../../print/terminal.ts";
import { formatOutput } from "../build/summary.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

type Options = ReaderOptions & Pick<ConvertOptions, "layout" | "out" | "indexBudget">;

export async function run(options: Options, dir = options.dir): Promise<ExitCode> {
  const result = await convert({ ...options, dir, reviseReport });
  const { from, layout, out, indexBudget = null, files } = result;
  if (options.json) printJson({ ok: true, from, layout, out, index_budget: indexBudget, files });
  else process.stdout.write(format(result, styleFor(process.stdout)));
  return 0;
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
