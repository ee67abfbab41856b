import { countSeverity, type Diagnostic } from "@skillpress/model/diagnostic";
import { CRITERIA, type Criterion } from "./audit-rule.ts";
import type { SectionCost } from "./breakdown.ts";
import type { Language } from "./language.ts";
import type { ReviewItem } from "./review.ts";

export type Verdict = "red" | "amber" | "green";

export const PRIORITIES = { error: "blocker", warning: "medium", note: "low" } as const;

export interface AuditFinding extends Diagnostic {
  criterion: Criterion;
  priority: (typeof PRIORITIES)[keyof typeof PRIORITIES];
  /** The English of a host's finding that is given in Chinese. */
  detail?: string;
}

export interface SkillAudit {
  name: string;
  /** The SKILL.md, relative to the root. */
  file: string;
  /** That of its messages. */
  lang: Language;
  verdict: Verdict;
  tokens: number;
  body_lines: number;
  diagnostics: AuditFinding[];
  needs_review: ReviewItem[];
  sections: SectionCost[];
}

export interface Audit {
  verdict: Verdict;
  root: string;
  /** That of most skills' messages. */
  lang: Language;
  token_budget: number;
  diagnostics: AuditFinding[];
  skills: SkillAudit[];
  summary: Record<"skills" | Verdict | "errors" | "warnings" | "notes" | "needs_review" | "suppressed", number>;
}

export function verdictOf(diagnostics: readonly Diagnostic[]): Verdict {
  if (countSeverity(diagnostics, "error") > 0) return "red";
  return countSeverity(diagnostics, "warning") > 0 ? "amber" : "green";
}

/** Blockers, medium and low findings. */
export function countsOf(diagnostics: readonly Diagnostic[]): [number, number, number] {
  return [
    countSeverity(diagnostics, "error"),
    countSeverity(diagnostics, "warning"),
    countSeverity(diagnostics, "note"),
  ];
}

export function worstFirst(skills: readonly SkillAudit[]): SkillAudit[] {
  const ranked = skills.map((skill) => ({ skill, counts: countsOf(skill.diagnostics) }));
  ranked.sort((a, b) => b.counts[0] - a.counts[0] || b.counts[1] - a.counts[1] || b.skill.tokens - a.skill.tokens);
  return ranked.map(({ skill }) => skill);
}

export function byPriority(findings: readonly AuditFinding[]): AuditFinding[] {
  return Object.values(PRIORITIES).flatMap((level) => findings.filter(({ priority }) => priority === level));
}

/** The four criteria, and any other check that found something. */
export function criterionVerdicts({ diagnostics }: SkillAudit): [Criterion, Verdict][] {
  return [...new Set([...CRITERIA, ...diagnostics.map(({ criterion }) => criterion)])].map((name) => [
    name,
    verdictOf(diagnostics.filter(({ criterion }) => criterion === name)),
  ]);
}
