import { realRoot } from "@skillpress/compiler/repo";
import type { GenerateOptions } from "@skillpress/generate/options";
import { generate } from "../../api/generate.ts";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { ProgressLine } from "../../print/progress.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { formatChanges } from "./changes.ts";
import { formatSummary } from "./summary.ts";

interface Options extends CommonOptions, Pick<GenerateOptions, "out" | "check" | "lean" | "force" | "plugins"> {
  target?: GenerateOptions["targets"];
  verbose?: boolean;
}

export async function run(options: Options, given: string): Promise<ExitCode> {
  const { target: targets, out, check, lean, force, plugins, verbose } = options;
  const root = realRoot(given);
  const progress = new ProgressLine(process.stderr);
  const onProgress: GenerateOptions["onProgress"] = ({ done, total }) => progress.show("Generating", done, total);
  const result = await generate({ root, targets, out, check, lean, force, plugins, onProgress }).finally(() =>
    progress.clear(),
  );
  if (options.json) printJson(result);
  else {
    // A check is about the difference. The findings were given when the files were written.
    const shown = result.diagnostics.filter(({ severity }) => !check || verbose || severity === "error");
    process.stderr.write(
      formatDiagnostics(shown, { style: styleFor(process.stderr), lineAt: sourceLines(root), verbose }),
    );
    const printing = { style: styleFor(process.stdout), root, verbose };
    process.stdout.write(formatChanges(result, check, printing) + formatSummary(result, options, printing));
  }
  return result.ok ? 0 : 1;
}
