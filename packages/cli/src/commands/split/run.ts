import { auditSkill } from "@skillpress/guidance/audit/audit-skill";
import type { SkillAudit } from "@skillpress/guidance/audit/result";
import { type SplitOptions, type SplitResult, splitSkill } from "@skillpress/guidance/split/split-skill";
import { SkillpressError } from "@skillpress/model/error";
import { joinBlocks } from "../../print/layout.ts";
import { harmless, printJson, type Style, styleFor } from "../../print/terminal.ts";
import { formatSkill } from "../audit/format-skill.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { formatPlan } from "./print.ts";

type SecondAudit = SkillAudit | { error: SkillpressError };

export async function run(options: CommonOptions & SplitOptions, skill: string): Promise<ExitCode> {
  const result = await splitSkill(skill, options);
  const audit = result.written ? await auditAgain(result) : undefined;
  const style = styleFor(process.stdout);
  if (options.json) printDocument(result, audit);
  else process.stdout.write(formatPlan(result, style) + (audit ? formatAudit(audit, result, style) : ""));
  return result.status === "unreachable" ? 1 : 0;
}

/** The files are written by now, so a refusal must not hide the list of changes. */
function auditAgain({ file, limits }: SplitResult): Promise<SecondAudit> {
  return auditSkill(file, { tokenBudget: limits.tokens }).catch((error) => {
    if (error instanceof SkillpressError) return { error };
    throw error;
  });
}

function formatAudit(audit: SecondAudit, { limits }: SplitResult, style: Style): string {
  if ("error" in audit) return `\nThe result could not be audited. ${harmless(audit.error.message)}\n`;
  const findingsOnly = { ...audit, sections: [], needs_review: [] };
  const blocks = formatSkill(findingsOnly, limits.tokens, { style, lineAt: () => undefined });
  return `\nAudit: ${joinBlocks(blocks)}`;
}

function printDocument(result: SplitResult, audit: SecondAudit | undefined): void {
  const { file, status, written, limits, before, after, smallest, changes, kept, writes, backups, refusal } = result;
  const files = writes.map(({ path, previous }) => ({ path, state: previous ? "updated" : "created" }));
  printJson({ file, status, written, limits, before, after, smallest, changes, kept, files, backups, refusal, audit });
}
