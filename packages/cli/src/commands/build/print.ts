import type { BuildOutcome } from "@skillpress/compiler/build";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Layout } from "@skillpress/model/layout";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { styleFor } from "../../print/terminal.ts";
import type { CommonOptions } from "../define.ts";
import { formatLayoutChange, formatUnkeptLayout } from "./layout-notes.ts";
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

/** `before` is the layout that the build folder had. */
export function printText(result: BuildOutcome, options: PrintOptions, root: string, before?: Layout): void {
  printDiagnostics(result.diagnostics, options, root);
  const style = styleFor(process.stdout);
  if (options.leftOut) process.stdout.write(formatLeftOut(result.leftOut, style));
  const { leftOut: listedLeftOut, report } = options;
  process.stdout.write(formatSummary(result, { style, seconds: process.uptime(), listedLeftOut, report }));
  process.stdout.write(formatLayoutChange(result, before, style));
  const { files, chosenLayout, configuredLayout } = result;
  if (files && chosenLayout) process.stdout.write(formatUnkeptLayout(chosenLayout, configuredLayout, style));
}

export function printDiagnostics(diagnostics: Diagnostic[], { verbose }: PrintOptions, root: string): void {
  const printing = { style: styleFor(process.stderr), lineAt: sourceLines(root), verbose };
  process.stderr.write(formatDiagnostics(diagnostics, printing));
}
