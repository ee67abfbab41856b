import { FILE_START, type Position, type Severity } from "@skillpress/model/diagnostic";
import type { Repo } from "@skillpress/rules/repo";
import type { Report, Rule } from "@skillpress/rules/rule";
import type { Language, Text } from "./language.ts";
import { DEFAULT_TOKEN_BUDGET } from "./limits.ts";
import { isSkillFile, type Skill, skillOf } from "./skill.ts";

export const CRITERIA = ["trigger", "layering", "convergence", "budget"] as const;

/** The four criteria, and the checks that stand beside them. */
export type Criterion = (typeof CRITERIA)[number] | "language" | "platform" | "readme";

export interface AuditSettings {
  tokenBudget: number;
  /** Whether the user named the budget, which then binds. */
  isBudgetChosen?: boolean;
  lang: Language | "auto";
  /** Whether every skill must have a README. */
  readme: boolean;
}

export interface Fault extends Pick<Report, "recordedAs"> {
  /** A line stands for its first column. The start of the file by default. */
  at?: Position | number;
  file?: string;
  message: Text;
  hint: Text;
  /** Set where this case weighs less than the rule's usual one. */
  severity?: Severity;
}

export interface AuditRule extends Rule {
  criterion: Criterion;
  judge(skill: Skill, context: AuditSettings & { repo: Repo }): Iterable<Fault>;
}

const UNDER_CHECK: AuditSettings = { tokenBudget: DEFAULT_TOKEN_BUDGET, lang: "en", readme: false };

/** A rule that `check` runs on request, in English and with the default budget. */
export function auditRule(rule: AuditRule): AuditRule {
  return { ...withSettings(rule, UNDER_CHECK), offByDefault: true };
}

export function isAuditRule(rule: Rule): rule is AuditRule {
  return "judge" in rule;
}

export function withSettings(rule: AuditRule, settings: AuditSettings): AuditRule {
  return {
    ...rule,
    *checkFile(file, repo) {
      if (!isSkillFile(file)) return;
      const skill = skillOf(file);
      const language = settings.lang === "auto" ? skill.language : settings.lang;
      for (const { at = FILE_START, file: path, message, hint, ...rest } of rule.judge(skill, { ...settings, repo })) {
        const position = typeof at === "number" ? { line: at, column: 1 } : at;
        yield { at: position, file: path, message: message[language], hint: hint[language], ...rest };
      }
    },
  };
}
