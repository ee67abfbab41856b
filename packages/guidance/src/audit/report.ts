import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { errorCode, errorMessage, SkillpressError } from "@skillpress/model/error";
import { formatNumber, oneLine } from "@skillpress/model/text";
import { type Audit, byPriority, countsOf, criterionVerdicts, type SkillAudit, worstFirst } from "./result.ts";
import { sectionLabel, WORDS } from "./words.ts";

/** Writes `skillmd_audit_<name>.md`, with a number added if that is taken, and returns its path. */
export function writeReport(audit: Audit, folder: string): string {
  const [only] = audit.skills.length === 1 ? audit.skills : [];
  const words = (only?.name ?? basename(audit.root)).match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["skill"];
  // Short enough for any file system, at three bytes to a character.
  const name = words
    .join("-")
    .slice(0, 64)
    .replace(/[\ud800-\udbff]$/, "");
  const text = `${(only ? skillBlocks(only, audit, "#") : repoBlocks(audit)).join("\n\n")}\n`;
  for (let copy = 1; ; copy++) {
    const path = join(folder, `skillmd_audit_${name}${copy > 1 ? `_${copy}` : ""}.md`);
    try {
      writeFileSync(path, text, { flag: "wx" });
      return path;
    } catch (error) {
      if (errorCode(error) === "EEXIST") continue;
      throw new SkillpressError("output-unwritable", `The report cannot be written: ${errorMessage(error)}.`, {
        hint: "Run the audit from a folder that you can write to.",
        exitCode: 2,
      });
    }
  }
}

/** An author's words stay text. */
function plain(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~]/g, "\\$&");
}

function table(header: string[], rows: (string | number)[][]): string {
  const cell = (value: string | number): string => (typeof value === "number" ? formatNumber(value) : plain(value));
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

function repoBlocks(audit: Audit): string[] {
  const words = WORDS[audit.lang];
  const { red, amber, green } = audit.summary;
  const skills = worstFirst(audit.skills);
  return [
    `# ${words.audit}${words.colon}${plain(basename(audit.root))}`,
    `**${words.verdict}**${words.colon}${words[audit.verdict]} · ${words.tally(red, amber, green)}`,
    table(
      [words.skill, words.verdict, words.tokens, words.lines, words.blocker, words.medium, words.low],
      skills.map((one) => [one.file, words[one.verdict], one.tokens, one.body_lines, ...countsOf(one.diagnostics)]),
    ),
    ...skills.flatMap((skill) => skillBlocks(skill, audit, "##")),
  ];
}

function skillBlocks(skill: SkillAudit, { token_budget }: Audit, heading: string): string[] {
  const words = WORDS[skill.lang];
  const { colon } = words;
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${heading}# ${title}`, lines.join("\n")] : [];
  const findings = byPriority(skill.diagnostics).flatMap(({ priority, criterion, rule, file, line, message, hint }) => [
    `- **${words[priority]}** · ${words[criterion]} · \`${rule}\` · ${plain(file)}:${line}`,
    `  - ${words.diagnosis}${colon}${plain(message)}`,
    `  - ${words.fix}${colon}${plain(hint ?? "")}`,
  ]);
  const sections = skill.sections.map((section) => [
    "· ".repeat(section.level) + sectionLabel(section, skill.lang),
    section.lines.join("-"),
    section.tokens,
    `${Math.round((100 * section.tokens) / skill.tokens)}%`,
  ]);
  return [
    `${heading} ${words.audit}${colon}${plain(skill.name)}`,
    `**${words.verdict}**${colon}${words[skill.verdict]} · ${words.counts(...countsOf(skill.diagnostics))}`,
    `${words.skill}${colon}${plain(skill.file)} · ${words.size(skill.tokens, token_budget, skill.body_lines)}`,
    table(
      [words.criterion, words.verdict],
      criterionVerdicts(skill).map(([name, verdict]) => [words[name], words[verdict]]),
    ),
    ...part(words.findings, findings),
    ...part(
      words.review,
      skill.needs_review.map(
        ({ criterion, line, question }) =>
          `- ${words[criterion]} · ${plain(basename(skill.file))}:${line} · ${question}`,
      ),
    ),
    ...part(
      words.breakdown,
      sections.length > 0 ? [table([words.section, words.lines, words.tokens, words.share], sections)] : [],
    ),
  ];
}
