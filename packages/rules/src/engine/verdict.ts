import type { LeftOut } from "@skillpress/compiler/api";
import { countSeverity, type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { isFixable } from "../fix/fix-files.ts";
import type { CheckOptions, TargetName } from "../options.ts";
import { type Accepted, applyBaseline, findBaseline, readBaseline, writeBaseline } from "./baseline.ts";
import type { Inspection } from "./inspect.ts";
import { Scope } from "./scope.ts";

export interface CheckSummary {
  targets: TargetName[];
  /** Markdown files. */
  files_checked: number;
  errors: number;
  warnings: number;
  notes: number;
  /** How many of those `fix` would mend. */
  fixable: number;
  /** Hidden by comments. */
  suppressed: number;
  /** Hidden by the baseline. */
  baselined: number;
  /** Entries of the baseline that match no finding any more. */
  baseline_stale: number;
}

export interface Verdict {
  /** False if there is an error, or a warning under `strict`. */
  ok: boolean;
  diagnostics: Diagnostic[];
  summary: CheckSummary;
  /** Those of `paths` that are not read, such as ignored files. */
  leftOut: LeftOut[];
  /** The baseline's absolute path, if one is in use. */
  baseline?: string;
}

/** Narrows the findings to those that were asked for and are new, and updates the baseline on request. */
export function judge(inspection: Inspection, options: CheckOptions): Verdict {
  const { analysis, repo, faults, suppressed, configFaults, ran } = inspection;
  const scope = new Scope(repo, options.paths);
  const found = sortDiagnostics(faults.map(({ diagnostic }) => diagnostic).filter(({ file }) => scope.has(file)));

  const baseline = findBaseline(options, analysis.settings.check?.baseline);
  const recorded = baseline ? readBaseline(baseline, options.updateBaseline === true) : [];
  // A run over some files or rules says nothing about the others' entries.
  const wasLookedFor = ({ file, rule }: Accepted): boolean => scope.has(file) && ran(rule);
  const updates = baseline !== undefined && options.updateBaseline && configFaults.length === 0;
  if (updates) writeBaseline(baseline, [...recorded.filter((entry) => !wasLookedFor(entry)), ...found]);
  const { fresh, stale } = applyBaseline(found, updates ? found : recorded.filter(wasLookedFor));

  const diagnostics = sortDiagnostics([...configFaults, ...fresh]);
  const [errors, warnings] = [countSeverity(diagnostics, "error"), countSeverity(diagnostics, "warning")];
  const fixable = new Set(faults.filter(isFixable).map(({ diagnostic }) => diagnostic));
  return {
    ok: errors === 0 && !(options.strict && warnings > 0),
    diagnostics,
    leftOut: scope.leftOut,
    ...(baseline && { baseline }),
    summary: {
      targets: [...repo.targets],
      files_checked: [...repo.files.keys()].filter((path) => scope.has(path)).length,
      errors,
      warnings,
      notes: countSeverity(diagnostics, "note"),
      fixable: fresh.filter((diagnostic) => fixable.has(diagnostic)).length,
      suppressed: suppressed.filter(({ file }) => scope.has(file)).length,
      baselined: found.length - fresh.length,
      baseline_stale: stale,
    },
  };
}
