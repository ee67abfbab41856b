import { countSeverity, sortDiagnostics } from "@skillpress/model/diagnostic";
import { isFixable } from "../fix/fix-files.ts";
import { generatedMarks } from "../fix/generated-marks.ts";
import type { CheckOptions } from "../options.ts";
import type { CheckResult } from "../result.ts";
import { type Accepted, applyBaseline, findBaseline, readBaseline, writeBaseline } from "./baseline.ts";
import type { Fault, Inspection } from "./inspect.ts";
import { joinCauses } from "./join-causes.ts";
import { isPluginRule } from "./names.ts";
import { Scope } from "./scope.ts";

const NOT_FIXED = "The file is marked as generated, so --fix leaves it alone: mend its source.";

/** Narrows the findings to those that were asked for and are new, and updates the baseline on request. */
export function judge(inspection: Inspection, options: CheckOptions): Omit<CheckResult, "fixed"> {
  const { analysis, repo, faults, suppressed, configFaults, ran } = inspection;
  const scope = new Scope(repo, options.paths);
  const faultOf = new Map(faults.map((fault) => [fault.diagnostic, fault]));
  const found = sortDiagnostics([...faultOf.keys()].filter(({ file }) => scope.has(file))).map((one) => {
    const fault = faultOf.get(one) as Fault;
    return { file: one.file, rule: one.rule, message: fault.recordedAs ?? one.message, fault };
  });

  const baseline = findBaseline(options, analysis.settings.check?.baseline);
  const recorded = baseline ? readBaseline(baseline, options.updateBaseline === true) : [];
  // A run over some files or rules says nothing about the others' entries.
  const skippedPlugins = options.plugins === false && !options.passes?.length;
  const wasLookedFor = ({ file, rule }: Accepted): boolean =>
    scope.has(file) && ran(rule) && !(skippedPlugins && isPluginRule(rule));
  const updates = baseline !== undefined && options.updateBaseline && configFaults.length === 0;
  if (updates) writeBaseline(baseline, [...recorded.filter((entry) => !wasLookedFor(entry)), ...found]);
  const { fresh, stale } = applyBaseline(found, updates ? found : recorded.filter(wasLookedFor));

  const shown = joinCauses(fresh.map(({ fault }) => fault));
  const isGenerated = generatedMarks(repo.corpus);
  const explained = shown.map((fault) => {
    const { diagnostic: one } = fault;
    return isFixable(fault) && isGenerated(one.file) ? { ...one, hint: `${one.hint ?? ""} ${NOT_FIXED}`.trim() } : one;
  });
  const diagnostics = sortDiagnostics([...configFaults, ...explained]);
  const [errors, warnings] = [countSeverity(diagnostics, "error"), countSeverity(diagnostics, "warning")];
  const primeSources = repo.corpus.paths().filter((path) => repo.corpus.place(path).isPrimeSource);
  return {
    ok: errors === 0 && !(options.strict && warnings > 0),
    diagnostics,
    leftOut: scope.leftOut,
    ...(baseline && { baseline }),
    summary: {
      targets: [...repo.targets],
      files_checked: [...repo.files.keys(), ...primeSources].filter((path) => scope.has(path)).length,
      errors,
      warnings,
      notes: countSeverity(diagnostics, "note"),
      fixable: shown.filter((fault) => isFixable(fault) && !isGenerated(fault.diagnostic.file)).length,
      suppressed: suppressed.filter(({ file }) => scope.has(file)).length,
      baselined: found.length - fresh.length,
      baseline_stale: stale,
    },
  };
}
