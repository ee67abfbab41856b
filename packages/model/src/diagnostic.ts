import { uniqueBy } from "./collections.ts";
import { compareText } from "./text.ts";

export type Severity = "error" | "warning" | "note";

/** Counted from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Location extends Position {
  /** Relative to the root, with `/`. */
  file: string;
}

export interface Diagnostic extends Location {
  /** `family/what-is-wrong`. */
  rule: string;
  severity: Severity;
  message: string;
  hint?: string;
  /** Other places that explain the finding. */
  related?: (Location & { message: string })[];
}

export type Finding = Pick<Diagnostic, "rule" | "message" | "hint" | "related">;

export const FILE_START: Position = { line: 1, column: 1 };

export function diagnostic(severity: Severity, { file, line, column }: Location, finding: Finding): Diagnostic {
  const { rule, message, hint, related } = finding;
  return { rule, severity, message, file, line, column, ...(hint && { hint }), ...(related && { related }) };
}

/** Collects the diagnostics of one file. */
export class FileReport {
  readonly diagnostics: Diagnostic[] = [];

  constructor(readonly file: string) {}

  add(severity: Severity, at: Position, finding: Finding): void {
    this.diagnostics.push(diagnostic(severity, { ...at, file: this.file }, finding));
  }
}

/** By place, and each once. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = uniqueBy(diagnostics, ({ file, line, column, message }) => `${file}:${line}:${column} ${message}`);
  return distinct.sort(
    (a, b) =>
      compareText(a.file, b.file) ||
      a.line - b.line ||
      a.column - b.column ||
      compareText(a.rule, b.rule) ||
      compareText(a.message, b.message),
  );
}

export function countSeverity(diagnostics: readonly Diagnostic[], severity: Severity): number {
  return diagnostics.filter((found) => found.severity === severity).length;
}
