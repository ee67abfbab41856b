import type { Analysis } from "@skillpress/compiler/compile";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { inspect } from "./engine/inspect.ts";
import { EXTENSIONS, refuseUnknown, ruleNames, TARGETS } from "./engine/names.ts";
import { readRepo } from "./engine/read-repo.ts";
import { Scope } from "./engine/scope.ts";
import { judge } from "./engine/verdict.ts";
import { fixFiles, isFixable } from "./fix/fix-files.ts";
import { generatedMarks } from "./fix/generated-marks.ts";
import type { CheckOptions } from "./options.ts";
import { RULES } from "./registry.ts";
import type { CheckResult } from "./result.ts";
import type { Rule } from "./rule.ts";

/** One fix may clash with another, or bring a fault to light. The limit stops two that undo each other. */
const MAX_FIX_ROUNDS = 25;

/** Runs rules over a repo, or files in memory. It writes nothing, unless asked to fix or to update the baseline. */
export async function check(options: CheckOptions = {}, rules: readonly Rule[] = RULES): Promise<CheckResult> {
  refuseUnknown(options.targets, TARGETS);
  refuseUnknown(options.expectExtensions, EXTENSIONS);
  refuseUnknown(options.rules, ruleNames(rules));

  const fixed = new Map<string, Uint8Array>();
  for (let round = 0; ; round++) {
    const files = options.files && { ...options.files, ...Object.fromEntries(fixed) };
    const { analysis, readings } = await readRepo({ ...options, files });
    const inspection = await inspect(analysis, options, rules, readings);
    // Configuration that cannot be read may well have switched off the rule whose fix would be made.
    if (options.fix && round < MAX_FIX_ROUNDS && inspection.configFaults.length === 0) {
      const scope = new Scope(inspection.repo, options.paths);
      const isGenerated = generatedMarks(analysis.corpus);
      const faults = inspection.faults
        .filter(isFixable)
        .filter(({ diagnostic: { file } }) => scope.has(file) && !isGenerated(file));
      const changed = fixFiles(faults, analysis.corpus, files ? undefined : (options.root ?? "."));
      for (const [path, bytes] of changed) fixed.set(path, bytes);
      if (changed.size > 0) continue;
    }
    return { ...judge(inspection, options), fixed };
  }
}

/** What `check` would report on a repo that a build has read already. */
export async function review(
  analysis: Analysis,
  { root, files }: CheckOptions,
  rules: readonly Rule[] = RULES,
): Promise<Diagnostic[]> {
  return judge(await inspect(analysis, { root, files }, rules), { root, files }).diagnostics;
}
