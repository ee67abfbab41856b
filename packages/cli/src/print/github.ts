import type { Diagnostic, Severity } from "@skillpress/model/diagnostic";
import { harmlessLines } from "./terminal.ts";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", note: "notice" };

/** One GitHub Actions workflow command a line. GitHub takes each path from the root of the checkout. */
export function formatGithub(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map(annotation).join("");
}

function annotation({ severity, rule, file, line, column, message, hint, related = [] }: Diagnostic): string {
  const text = [
    message,
    ...related.map((other) => `${other.file}:${other.line}:${other.column} ${other.message}`),
    ...(hint ? [`hint: ${hint}`] : []),
  ].join("\n");
  const properties = `file=${escapeProperty(file)},line=${line},col=${column},title=${escapeProperty(rule)}`;
  return `::${COMMANDS[severity]} ${properties}::${escapeData(text)}\n`;
}

function escapeData(text: string): string {
  return harmlessLines(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
