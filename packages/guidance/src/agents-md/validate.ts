import { isWithin } from "@skillpress/compiler/repo";
import { countSeverity, type Diagnostic, diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { countTokens } from "@skillpress/model/tokens";
import { Suppressions } from "@skillpress/rules/engine/suppressions";
import type { BudgetName } from "../evidence/budgets.ts";
import { RULES } from "../registry.ts";
import { refuseOverBudget } from "./budget.ts";
import type { Guide } from "./guide.ts";
import { type GuideRule, isGuideRule } from "./guide-rule.ts";
import { scopeFolder } from "./scope-folder.ts";
import type { Workspace } from "./workspace.ts";

/** Whoever runs these commands has asked for all of them. */
const GUIDE_RULES = RULES.filter(isGuideRule).map((rule): GuideRule => ({ ...rule, offByDefault: undefined }));

/** The rules whose findings a change to the repo can cause, with the file left as it was. */
const DRIFT_RULES = new Set(
  [
    "missing-path",
    "missing-script",
    "missing-target",
    "missing-tool",
    "broken-link",
    "wrong-scope",
    "stale-provenance",
  ].map((name) => `agents-md/${name}`),
);

export interface Validation {
  ok: boolean;
  diagnostics: Diagnostic[];
  summary: { files_checked: number; errors: number; warnings: number; notes: number };
  files: { file: string; scope: string; managed: boolean; tokens: number }[];
}

export interface ValidateOptions {
  /** Only the files in this folder and below it. */
  scope?: string;
  /** Also hold managed files to this output ceiling. */
  budget?: BudgetName;
  strict?: boolean;
}

export function validate(workspace: Workspace, { scope, budget, strict }: ValidateOptions = {}): Validation {
  const guides = guidesIn(workspace, scope);
  if (budget) for (const guide of guides.filter(({ isManaged }) => isManaged)) refuseOverBudget(guide, budget);
  const found = guides.flatMap((guide) => judgeGuide(guide, workspace));
  return conclude(guides, [...workspace.configFaults, ...found], strict);
}

/** Any drift in a managed file fails, even that which `validate` only warns of. */
export function drift(workspace: Workspace, scope?: string): Validation {
  const guides = guidesIn(workspace, scope);
  const rules = GUIDE_RULES.filter(({ id }) => DRIFT_RULES.has(id));
  const found = guides.flatMap((guide) => judgeGuide(guide, workspace, rules));
  return conclude(guides, [...workspace.configFaults, ...found], true);
}

/** What `check` would find in one file: weighed by the configuration, and without what comments hide. */
export function judgeGuide(
  guide: Guide,
  { project, policy }: Workspace,
  rules: readonly GuideRule[] = GUIDE_RULES,
): Diagnostic[] {
  const documents = [guide, project.referenceOf(guide) ?? []].flat();
  const comments = new Map(documents.map((file) => [file.path, new Suppressions(file, rules)]));
  const weighed = rules.flatMap((rule) =>
    rule.checkGuide(guide, project).flatMap(({ at, file = guide.path, isAdvice, ...finding }) => {
      const found = diagnostic(rule.severity, { ...at, file }, { ...finding, rule: rule.id });
      const severity = policy.levelOf(found, rule, isAdvice);
      return severity === "off" || comments.get(file)?.hides(found) ? [] : { ...found, severity };
    }),
  );
  return sortDiagnostics(weighed);
}

function guidesIn({ root, project }: Workspace, scope: string | undefined): Guide[] {
  const folder = scopeFolder(root, scope);
  return [...project.guides.values()].filter((guide) => isWithin(folder, guide.folder));
}

function conclude(guides: readonly Guide[], found: readonly Diagnostic[], strict = false): Validation {
  const diagnostics = sortDiagnostics(found);
  const [errors, warnings] = [countSeverity(diagnostics, "error"), countSeverity(diagnostics, "warning")];
  return {
    ok: errors === 0 && !(strict && warnings > 0),
    diagnostics,
    summary: { files_checked: guides.length, errors, warnings, notes: countSeverity(diagnostics, "note") },
    files: guides.map(({ path, folder, isManaged, lines }) => ({
      file: path,
      scope: folder || ".",
      managed: isManaged,
      tokens: countTokens(lines.text),
    })),
  };
}
