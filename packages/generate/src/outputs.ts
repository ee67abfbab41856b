import type { Analysis } from "@skillpress/compiler/compile";
import type { Artifacts } from "@skillpress/compiler/output";
import type { Diagnostic } from "@skillpress/model/diagnostic";

/** Configured whole files and marked regions, by path from the root, as their complete new text. */
export function configuredOutputs(_analysis: Analysis): { files: Artifacts; diagnostics: Diagnostic[] } {
  return { files: new Map(), diagnostics: [] };
}
