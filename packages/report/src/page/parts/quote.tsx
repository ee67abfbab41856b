import type { VNode } from "preact";
import type { Report } from "../model/report.ts";

interface Props {
  report: Report;
  file: string;
  line: number;
  /** How many lines to show on each side. */
  around?: number;
}

/** A line of a source, where the report has it. */
export function Quote({ report, file, line, around = 0 }: Props): VNode | null {
  const lines = report.quotesByFile.get(file);
  if (lines?.[line] === undefined) return null;
  const numbers = Array.from({ length: 2 * around + 1 }, (_, index) => line - around + index);
  return (
    <div class="quote">
      {numbers
        .filter((number) => number in lines)
        .map((number) => (
          <p key={number}>
            <span class="muted">{number}</span>
            <code>{around > 0 && number === line ? <mark>{lines[number]}</mark> : lines[number]}</code>
          </p>
        ))}
    </div>
  );
}
