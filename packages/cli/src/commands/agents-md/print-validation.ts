import type { Validation } from "@skillpress/guidance/agents-md/validate";
import { plural } from "@skillpress/model/text";
import { countFindings, formatDiagnostics } from "../../print/diagnostics.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

export interface ReportOptions extends CommonOptions {
  verbose?: boolean;
}

/** Prints the findings, and then the verdict in the given words. */
export function printValidation(
  result: Validation,
  root: string,
  { json, verbose }: ReportOptions,
  words: { passed: string; failed: string },
): ExitCode {
  const { ok, diagnostics, summary, files } = result;
  if (json) printJson(result);
  else if (ok && files.length === 0) process.stdout.write("There is no AGENTS.md here.\n");
  else {
    const style = styleFor(process.stdout);
    const unmanaged = files.filter(({ managed }) => !managed).length;
    const checked = plural(files.length, "file") + (unmanaged > 0 ? `, ${unmanaged} unmanaged` : "");
    const verdict = style.bold(ok ? style.green(`✓ ${words.passed}`) : style.red(`✗ ${words.failed}`));
    process.stdout.write(formatDiagnostics(diagnostics, { style, lineAt: sourceLines(root), verbose }));
    process.stdout.write(`${verdict} with ${countFindings(summary) || "no findings"} (${checked}).\n`);
  }
  return ok ? 0 : 1;
}
