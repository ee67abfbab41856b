import { append } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { AtomNode } from "./node.ts";

const BEST = 5;
const PER_WARNING = 0.5;
const MOST_FOR_WARNINGS = 2.5;
const FOR_NO_DESCRIPTION = 1;
const FOR_CUT_SUMMARY = 0.5;
const FOR_LENGTH = 0.5;
const LONG_TOKENS = 5000;

/** Scores atoms from 0 to 5, taking points off only for what an author can mend. */
export function qualityScorer(diagnostics: readonly Diagnostic[]): (node: AtomNode) => number {
  const warnedLines = new Map<string, number[]>();
  for (const { rule, file, line } of diagnostics) {
    // How a file was saved changes nothing in the build, and a missing description has its own deduction.
    if (/^(?:link|graph|atom|skill)\//.test(rule) && rule !== "atom/missing-description")
      append(warnedLines, file, line);
  }
  return ({ at, draft: { declared, lines, cards, projections } }) => {
    if (declared.quality !== undefined) return Math.round(declared.quality * 10) / 10;
    const warnings = warnedLines.get(at.file)?.filter((line) => line >= lines[0] && line <= lines[1]).length ?? 0;
    return (
      BEST -
      Math.min(warnings * PER_WARNING, MOST_FOR_WARNINGS) -
      (declared.description === undefined && cards.length === 0 ? FOR_NO_DESCRIPTION : 0) -
      (projections.summaryWasCut ? FOR_CUT_SUMMARY : 0) -
      (projections.tokens.full > LONG_TOKENS ? FOR_LENGTH : 0)
    );
  };
}
