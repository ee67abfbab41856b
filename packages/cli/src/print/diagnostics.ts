import { groupBy } from "@skillpress/model/collections";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import { compareText, formatNumber, listWords, plural } from "@skillpress/model/text";
import { formatFrame } from "./frame.ts";
import { SEVERITY_COLOURS } from "./message.ts";
import type { LineAt } from "./source-lines.ts";
import { harmless, type Style } from "./terminal.ts";

export interface DiagnosticPrinting {
  style: Style;
  lineAt: LineAt;
  /** Print every warning and note in full, as errors always are. */
  verbose?: boolean;
}

/** After a rule's first finding, or a finding's first place, this many more are listed. */
const LISTED_PER_RULE = 4;

/** Notes and warnings by rule, then every error, so that what matters most ends up nearest the prompt. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[], printing: DiagnosticPrinting): string {
  const bySeverity = groupBy(diagnostics, ({ severity }) => severity);
  const groups = (["note", "warning"] as const).flatMap((severity) =>
    [...groupBy(bySeverity.get(severity) ?? [], ({ rule }) => rule)].sort(([a], [b]) => compareText(a, b)),
  );
  const inFull = (found: Diagnostic): string[] => formatOne(found, printing);
  const blocks = [
    ...groups.flatMap(([, group]) => (printing.verbose ? group.map(inFull) : [formatGroup(group, printing)])),
    ...(bySeverity.get("error") ?? []).map(inFull),
  ];
  return blocks.map((lines) => `${lines.join("\n")}\n\n`).join("");
}

function formatGroup(group: Diagnostic[], printing: DiagnosticPrinting): string[] {
  const { style } = printing;
  const [first, ...others] = group as [Diagnostic, ...Diagnostic[]];
  const lines = formatOne(first, printing);
  if (others.length === 0) return lines;

  const listed = others.slice(0, LISTED_PER_RULE);
  const files = plural(new Set(others.map(({ file }) => file)).size, "file");
  const advice = listed.length < others.length ? " (--verbose shows all)" : "";
  lines.push(
    `  ${style[SEVERITY_COLOURS[first.severity]](`${formatNumber(others.length)} more`)} in ${files}${style.dim(advice)}:`,
  );
  for (const found of listed) lines.push(`    ${place(found, style)} ${harmless(found.message)}`);
  if (advice) lines.push(style.dim("    …"));
  return lines;
}

function formatOne(found: Diagnostic, printing: DiagnosticPrinting): string[] {
  const { style } = printing;
  const { severity, rule, message, hint, related = [] } = found;
  const label = style[SEVERITY_COLOURS[severity]](`${style.bold(severity)}[${harmless(rule)}]`);
  const listed = printing.verbose ? related : related.slice(0, LISTED_PER_RULE);
  const unlisted = related.length - listed.length;
  const formatRelated = (other: Location & { message: string }): string[] => [
    `  ${place(other, style)} ${indented(other.message)}`,
    ...(other.file === found.file && other.line === found.line ? [] : frame(other, printing)),
  ];
  return [
    `${label}: ${style.bold(indented(message))}`,
    `  ${place(found, style)}`,
    ...frame(found, printing),
    ...listed.flatMap(formatRelated),
    ...(unlisted > 0 ? [style.dim(`  … and ${formatNumber(unlisted)} more (--verbose shows all)`)] : []),
    ...(hint ? [`  ${style.green("hint")}: ${indented(hint)}`] : []),
  ];
}

function frame(location: Location, { lineAt, style }: DiagnosticPrinting): string[] {
  const text = lineAt(location);
  // A finding about a whole file points at its start, where a frontmatter delimiter would explain nothing.
  if (!text?.trim() || (location.line === 1 && text === "---")) return [];
  return formatFrame(text, location, style).map((line) => `  ${line}`);
}

/** In the form that terminals and editors turn into a link. */
function place({ file, line, column }: Location, style: Style): string {
  return style.cyan(`${harmless(file)}:${line}:${column}`);
}

/** Further lines are indented, so that quoted text cannot pass for a finding of its own. */
function indented(text: string): string {
  return text.split("\n").map(harmless).join("\n    ");
}

/** Such as `1 error and 2 notes`. Empty if there are none. */
export function countFindings({ errors, warnings, notes }: Record<"errors" | "warnings" | "notes", number>): string {
  const counts = Object.entries({ error: errors, warning: warnings, note: notes }).filter(([, count]) => count > 0);
  const phrases = counts.map(([noun, count]) => plural(count, noun));
  return listWords(phrases, "and");
}
