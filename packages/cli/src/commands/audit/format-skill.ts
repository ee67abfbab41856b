import { excerpt } from "@skillpress/guidance/audit/language";
import {
  type AuditFinding,
  byPriority,
  countsOf,
  criterionVerdicts,
  type SkillAudit,
} from "@skillpress/guidance/audit/result";
import { sectionLabel, WORDS } from "@skillpress/guidance/audit/words";
import { formatNumber } from "@skillpress/model/text";
import type { DiagnosticPrinting } from "../../print/diagnostics.ts";
import { formatFrame } from "../../print/frame.ts";
import { pad } from "../../print/layout.ts";
import { harmless } from "../../print/terminal.ts";
import { paint } from "./paint.ts";

const BAR_WIDTH = 20;
/** Without `--verbose`, a subsection is shown from this share of the file, and only so many rows. */
const SHOWN = { share: 0.1, rows: 20 };

/** Blocks of lines, with the verdict last, where it ends up nearest the prompt. */
export function formatSkill(skill: SkillAudit, budget: number, printing: DiagnosticPrinting): string[][] {
  const { style } = printing;
  const words = WORDS[skill.lang];
  const questions = skill.needs_review.map(
    ({ criterion, line, question }) =>
      `  ${pad(words[criterion], 12)} ${question}${line > 1 ? style.dim(` :${line}`) : ""}`,
  );
  return [
    [
      `${style.bold(harmless(skill.name))}  ${style.cyan(harmless(skill.file))}`,
      words.size(skill.tokens, budget, skill.body_lines),
    ],
    formatBreakdown(skill, printing),
    ...byPriority(skill.diagnostics).map((finding) => formatFinding(finding, skill, printing)),
    questions.length > 0 ? [style.bold(words.review), ...questions] : [],
    [
      criterionVerdicts(skill)
        .map(([name, verdict]) => `${words[name]} ${paint(verdict, words[verdict], style)}`)
        .join(" · "),
      `${words.verdict}${words.colon}${paint(skill.verdict, style.bold(words[skill.verdict]), style)} · ${words.counts(...countsOf(skill.diagnostics))}`,
    ],
  ];
}

function formatBreakdown({ sections, tokens, lang }: SkillAudit, { style, verbose }: DiagnosticPrinting): string[] {
  if (sections.length === 0) return [];
  const main = sections.filter((section) => verbose || section.level === 0 || section.tokens >= SHOWN.share * tokens);
  const largest = new Set([...main].sort((a, b) => b.tokens - a.tokens).slice(0, verbose ? undefined : SHOWN.rows));
  const rows = main
    .filter((section) => largest.has(section))
    .map((section) => {
      const share = section.tokens / tokens;
      const bar = (section.level === 0 ? "█" : "░").repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH);
      const label = harmless(sectionLabel({ ...section, title: excerpt(section.title) }, lang));
      const size = `${formatNumber(section.tokens).padStart(8)} ${`${Math.round(share * 100)}%`.padStart(4)}`;
      return `${size} ${style.cyan(bar)} ${"  ".repeat(section.level)}${label} ${style.dim(`:${section.lines[0]}`)}`;
    });
  const hidden = main.length - rows.length;
  return [
    style.bold(WORDS[lang].breakdown),
    ...rows,
    ...(hidden > 0 ? [style.dim(`  ${WORDS[lang].more(hidden)}`)] : []),
  ];
}

function formatFinding(finding: AuditFinding, { lang }: SkillAudit, { style, lineAt }: DiagnosticPrinting): string[] {
  const { priority, rule, message, hint = "", file, line, column } = finding;
  const words = WORDS[lang];
  const source = line > 1 ? lineAt(finding) : undefined;
  return [
    `${paint(priority, `${style.bold(words[priority])}[${rule}]`, style)}${words.colon}${style.bold(harmless(message))}`,
    `  ${style.cyan(`${harmless(file)}:${line}:${column}`)}`,
    ...(source?.trim() ? formatFrame(source, finding, style).map((row) => `  ${row}`) : []),
    `  ${style.green(words.fix)}${words.colon}${harmless(hint)}`,
  ];
}
