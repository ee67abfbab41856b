import { type Audit, type AuditFinding, byPriority, countsOf, worstFirst } from "@skillpress/guidance/audit/result";
import { WORDS } from "@skillpress/guidance/audit/words";
import { groupBy } from "@skillpress/model/collections";
import { formatNumber } from "@skillpress/model/text";
import type { DiagnosticPrinting } from "../../print/diagnostics.ts";
import { pad } from "../../print/layout.ts";
import { harmless } from "../../print/terminal.ts";
import { paint } from "./paint.ts";

const SKILLS_LISTED = 20;
const COLUMN = 8;

/** Blocks of lines that fit about one screen, however many skills there are. */
export function formatRepo(audit: Audit, { style, verbose }: DiagnosticPrinting): string[][] {
  const words = WORDS[audit.lang];
  const cells = (values: string[]): string => values.map((value) => pad(value, COLUMN, "left")).join("");
  const listed = worstFirst(audit.skills).slice(0, verbose ? undefined : SKILLS_LISTED);
  const rows = listed.map(({ verdict, tokens, body_lines, diagnostics, file }) => {
    const figures = [tokens, body_lines, ...countsOf(diagnostics)].map((value) => (value ? formatNumber(value) : "-"));
    const folder = harmless(file.replace(/\/[^/]*$/, ""));
    return `  ${paint(verdict, pad(words[verdict], 5), style)}${cells(figures)}  ${folder}`;
  });
  const hidden = audit.skills.length - listed.length;

  const groups = [...groupBy(audit.diagnostics, ({ rule, priority }) => `${rule} ${priority}`).values()];
  const reach = new Map(groups.map((group) => [group[0] as AuditFinding, new Set(group.map(({ file }) => file)).size]));
  const commonest = [...reach].sort(([, a], [, b]) => b - a).map(([finding]) => finding);
  const rules = byPriority(commonest).map((finding) => {
    const { priority, criterion, rule } = finding;
    const count = formatNumber(reach.get(finding) ?? 0).padStart(7);
    return `${count}  ${paint(priority, pad(words[priority], 8), style)} ${pad(words[criterion], 12)} ${rule}`;
  });

  const { red, amber, green } = audit.summary;
  return [
    [
      style.bold(words.worst),
      style.dim(`       ${cells([words.tokens, words.lines, words.blocker, words.medium, words.low])}`),
      ...rows,
      ...(hidden > 0 ? [style.dim(`  ${words.more(hidden)}`)] : []),
    ],
    rules.length > 0 ? [style.bold(words.byRule), ...rules] : [],
    [
      `${words.verdict}${words.colon}${paint(audit.verdict, style.bold(words[audit.verdict]), style)} · ${words.tally(red, amber, green)}`,
      ...(verbose || rules.length === 0 ? [] : [style.dim(words.seeOne)]),
    ],
  ];
}
