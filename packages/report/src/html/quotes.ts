import { groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { truncate } from "@skillpress/model/text";
import { LINES_AROUND, type QuotedLines, type ReportData } from "./data.ts";

const LONGEST_LINE = 2000;

export type ReadSource = (path: string) => Uint8Array | undefined;

/** The lines around each place that a finding names. */
export function quoteFindings(diagnostics: readonly Diagnostic[], readSource: ReadSource): ReportData["quotes"] {
  const places = diagnostics.flatMap((found) => [found, ...(found.related ?? [])]);
  return [...groupBy(places, ({ file }) => file)].flatMap(([file, inFile]): ReportData["quotes"] => {
    const bytes = readSource(file);
    if (!bytes) return [];
    const lines = decodeText(bytes).text.replace(/\n$/, "").split("\n");
    const quoted: QuotedLines = {};
    for (const { line } of inFile) {
      for (let number = line - LINES_AROUND; number <= line + LINES_AROUND; number++) {
        const text = lines[number - 1];
        if (text !== undefined) quoted[number] = truncate(text, LONGEST_LINE);
      }
    }
    return [[file, quoted]];
  });
}
