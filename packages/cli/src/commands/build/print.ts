import type { BuildOutcome } from "@skillpress/compiler/build";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { styleFor } from "../../print/terminal.ts";
import type { CommonOptions } from "../define.ts";
import { formatLeftOut, formatSummary } from "./summary.ts";

export interface PrintOptions extends CommonOptions {
  leftOut?: boolean;
  report?: boolean;
  verbose?: boolean;
  debug?: boolean;
}

export function toDocument({ ok, diagnostics, summary, out, files, leftOut }: BuildOutcome, options: PrintOptions) {
  return { ok, diagnostics, summary, out, files, left_out: options.leftOut ? leftOut : undefined };
}

export function printText(result: BuildOutcome, options: PrintOptions, root: string): void {
  printDiagnostics(result.diagnostics, options, root);
  const style = styleFor(process.stdout);
  if (options.leftOut) process.stdout.write(formatLeftOut(result.leftOut, style));
  const { leftOut: listedLeftOut, report } = options;
  process.stdout.write(formatSummary(result, { style, seconds: process.uptime(), listedLeftOut, report }));
}

export function printDiagnostics(diagnostics: Diagnostic[], { verbose }: PrintOptions, root: string): void {
  const printing = { style: styleFor(process.stderr), lineAt: sourceLines(root), verbose };
  process.stderr.write(formatDiagnostics(diagnostics, printing));
}
