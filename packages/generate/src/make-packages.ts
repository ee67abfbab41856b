import type { Analysis } from "@skillpress/compiler/compile";
import { type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { wrongUsage } from "@skillpress/model/error";
import { TARGET_CHOICES, TARGETS, type Target, type TargetChoice } from "@skillpress/model/hosts/targets";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import type { GeneratedFile } from "./generated-file.ts";
import { joinFindings } from "./join-findings.ts";
import { type HostPackages, packagesFor } from "./packages.ts";
import { errorsIn, type Reading } from "./read-sources.ts";

/** Each once, in the table's order. */
export function expandTargets(chosen: readonly TargetChoice[]): Target[] {
  const unknown = chosen.find((name) => !TARGET_CHOICES.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, TARGET_CHOICES) ?? `Choose from ${listWords(TARGET_CHOICES, "and")}.`;
    throw wrongUsage(`There is no package for "${unknown}".`, hint);
  }
  return TARGETS.filter((target) => chosen.includes(target) || chosen.includes("all"));
}

/** Makes each host's files in memory. A finding that several hosts share is given once. */
export async function makePackages(
  reading: Reading,
  hosts: ReadonlyMap<Target, { lean?: boolean }>,
): Promise<{ packages: Map<Target, HostPackages>; diagnostics: Diagnostic[] }> {
  const packages = new Map<Target, HostPackages>();
  const analyses = new Set<Analysis>([reading.analysis]);
  for (const [host, options] of hosts) {
    const analysis = await reading.forHost(host);
    analyses.add(analysis);
    if (errorsIn(analysis).length > 0) continue;
    const made = await packagesFor(host, analysis, options);
    // A template may have another name than the file that it stands for.
    for (const file of made.files.values() as Iterable<GeneratedFile>) {
      file.source &&= analysis.corpus.realPath(file.source);
    }
    packages.set(host, made);
  }
  const diagnostics = [...reading.outputs.diagnostics, ...[...analyses].flatMap(errorsIn), ...joinFindings(packages)];
  return { packages, diagnostics: sortDiagnostics(diagnostics) };
}
