import { basename, dirname, join } from "node:path";
import { type Corpus, folderOf, isWithin } from "@skillpress/compiler/repo";
import { groupBy, sum } from "@skillpress/model/collections";
import { countSeverity, type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { oneLine } from "@skillpress/model/text";
import { type Inspection, inspect } from "@skillpress/rules/engine/inspect";
import { refuseUnknown, TARGETS } from "@skillpress/rules/engine/names";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import type { CheckOptions } from "@skillpress/rules/options";
import { RULES as CHECK_RULES } from "@skillpress/rules/registry";
import { RULES } from "../registry.ts";
import { type AuditSettings, type Criterion, isAuditRule } from "./audit-rule.ts";
import { inChinese, PLATFORM_RULES, READING_RULES } from "./borrowed.ts";
import { chooseRules } from "./choose-rules.ts";
import { DEFAULT_TOKEN_BUDGET } from "./limits.ts";
import { locate, notASkill, type Target } from "./locate.ts";
import { readmeOf } from "./readme.ts";
import { type Audit, type AuditFinding, PRIORITIES, type SkillAudit, verdictOf } from "./result.ts";
import { needsReview } from "./review.ts";
import { skillOf } from "./skill.ts";

export interface AuditOptions extends Partial<Omit<AuditSettings, "isBudgetChosen">> {
  platforms?: CheckOptions["targets"];
}

/** Audits the skill at a SKILL.md or in a folder. It writes nothing. */
export async function auditSkill(path: string, options: AuditOptions = {}): Promise<SkillAudit> {
  const { skills } = await audit(path, options);
  return skills.reduce((outer, skill) => (skill.file.length < outer.file.length ? skill : outer));
}

/** Audits a SKILL.md, or every skill in a folder. It writes nothing. */
export async function audit(given: string, options: AuditOptions = {}): Promise<Audit> {
  const { tokenBudget = DEFAULT_TOKEN_BUDGET, lang = "auto", readme = false, platforms = [] } = options;
  refuseUnknown(platforms, TARGETS);
  const settings = { tokenBudget, isBudgetChosen: options.tokenBudget !== undefined, lang, readme };
  const rules = chooseRules([...CHECK_RULES, ...RULES], settings, platforms.length > 0);
  for (const target of locate(given)) {
    const { analysis, readings } = await readRepo({ root: target.root, plugins: false });
    takeBackDraft(analysis.corpus, target.path);
    const inspection = await inspect(analysis, { root: target.root, targets: platforms }, rules, readings);
    refuseBrokenConfiguration(inspection);
    const result = gather(inspection, target, settings, criteria(platforms.length > 0));
    if (result.skills.length > 0) return result;
  }
  throw notASkill(`There is no skill at ${given}.`);
}

/** A repo's drafts are passed over, but one that is asked for by name is audited. */
function takeBackDraft(corpus: Corpus, asked: string): void {
  const drafts = corpus.leftOut().filter(({ reason }) => reason.includes("draft"));
  const named = drafts.find(({ path }) => corpus.place(path).skill === path && [path, folderOf(path)].includes(asked));
  for (const { path } of named ? drafts : []) if (corpus.place(path).skill === named?.path) corpus.takeBack(path);
}

/** It may have changed a rule's level, so no verdict can be trusted without it. */
function refuseBrokenConfiguration({ configFaults }: Inspection): void {
  const fault = configFaults.find(({ severity }) => severity === "error");
  if (fault) throw new SkillpressError("invalid-config", `${fault.file}:${fault.line}: ${fault.message}`, fault);
}

/** The rules that count, and what each counts towards. */
function criteria(forPlatform: boolean): Map<string, Criterion> {
  return new Map([
    ...Object.keys(READING_RULES).map((id) => [id, "trigger"] as const),
    ...Object.keys(forPlatform ? PLATFORM_RULES : {}).map((id) => [id, "platform"] as const),
    ...RULES.filter(isAuditRule).map(({ id, criterion }) => [id, criterion] as const),
  ]);
}

function gather(
  inspection: Inspection,
  { root, path }: Target,
  settings: AuditSettings,
  counted: Map<string, Criterion>,
): Audit {
  const { repo, faults, suppressed } = inspection;
  const found = sortDiagnostics(faults.map(({ diagnostic }) => diagnostic).filter(({ rule }) => counted.has(rule)));
  const byFile = groupBy(found, ({ file }) => file);
  const paths = repo.corpus.paths().filter((file) => repo.corpus.place(file).skill === file);

  const skills = paths.flatMap((skillPath): SkillAudit | [] => {
    const [file, own = []] = [repo.files.get(skillPath), byFile.get(skillPath)];
    // A copy of another skill is neither read nor at fault.
    if (!(path === "" || isWithin(path, skillPath)) || (!file && own.length === 0)) return [];
    const skill = file && skillOf(file);
    const lang = settings.lang === "auto" ? (skill?.language ?? "en") : settings.lang;
    const readme = file && settings.readme ? readmeOf(file, repo, true) : undefined;
    const ofReadme = (readme && byFile.get(readme.path))?.filter(({ rule }) => counted.get(rule) === "readme") ?? [];
    const diagnostics = [...own, ...ofReadme].map(
      (one: Diagnostic): AuditFinding => ({
        ...(lang === "zh" ? inChinese(one) : one),
        criterion: counted.get(one.rule) as Criterion,
        priority: PRIORITIES[one.severity],
      }),
    );
    const name = typeof file?.data.name === "string" ? oneLine(file.data.name) : "";
    return {
      name: name || basename(dirname(join(root, skillPath))),
      file: skillPath,
      lang,
      verdict: verdictOf(diagnostics),
      tokens: skill?.tokens ?? 0,
      body_lines: skill?.bodyLines ?? 0,
      diagnostics,
      needs_review: skill ? needsReview(skill, lang) : [],
      sections: skill?.sections ?? [],
    };
  });

  const diagnostics = sortDiagnostics(skills.flatMap((skill) => skill.diagnostics)) as AuditFinding[];
  const count = (holds: (skill: SkillAudit) => boolean): number => skills.filter(holds).length;
  const audited = new Set(skills.map(({ file }) => file));
  return {
    verdict: verdictOf(diagnostics),
    root,
    lang: 2 * count(({ lang }) => lang === "zh") > skills.length ? "zh" : "en",
    token_budget: settings.tokenBudget,
    diagnostics,
    skills,
    summary: {
      skills: skills.length,
      red: count(({ verdict }) => verdict === "red"),
      amber: count(({ verdict }) => verdict === "amber"),
      green: count(({ verdict }) => verdict === "green"),
      errors: countSeverity(diagnostics, "error"),
      warnings: countSeverity(diagnostics, "warning"),
      notes: countSeverity(diagnostics, "note"),
      needs_review: sum(skills, (skill) => skill.needs_review.length),
      suppressed: suppressed.filter(({ rule, file }) => counted.has(rule) && audited.has(file)).length,
    },
  };
}
