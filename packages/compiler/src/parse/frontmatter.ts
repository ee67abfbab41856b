import { FILE_START, type FileReport, type Severity } from "@skillpress/model/diagnostic";
import { type FrontmatterRange, findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import type { Lines } from "@skillpress/model/markdown/lines";
import { readYamlMapping, type YamlMapping } from "./yaml-mapping.ts";

export interface Frontmatter extends YamlMapping {
  range: FrontmatterRange;
}

export interface FrontmatterPolicy {
  /** Whether a host needs this file's frontmatter, as it does a skill's or an agent's. */
  expected: boolean;
  /** How bad it is if the frontmatter cannot be read. */
  severity: Severity;
  /** What follows from that. */
  consequence: string;
}

/** Reads a file's frontmatter and reports what hosts would trip over. "unreadable" leaves it in the body as text. */
export function readFrontmatter(
  lines: Lines,
  { expected, severity, consequence }: FrontmatterPolicy,
  report: FileReport,
): Frontmatter | "unreadable" | undefined {
  const range = findFrontmatter(lines, expected);
  if (range === undefined) return undefined;
  // A document may open with a rule.
  const opensWithKey = /^\s*[\w-]+:/.test(lines.at(range === "unclosed" ? 2 : range.open + 1));
  if (range === "unclosed") {
    if (!expected && !opensWithKey) return undefined;
    report.add(severity, FILE_START, {
      rule: "frontmatter/unclosed",
      message: `The frontmatter is never closed. ${consequence}`,
      hint: "End it with a line that holds only ---.",
    });
    return "unreadable";
  }

  const yaml = lines.text.slice(lines.offset(range.open + 1), lines.offset(range.close));
  const mapping = readYamlMapping(yaml, range.open + 1);
  if ("cause" in mapping) {
    if (!expected && !/^[\w-]+:/m.test(yaml)) return undefined;
    report.add(severity, mapping, {
      rule: "frontmatter/invalid-yaml",
      message: `The frontmatter cannot be read: ${mapping.cause}. ${consequence}`,
      hint: "Give each key once, indent with spaces, close every quote and bracket, and quote text that holds a colon.",
    });
    return "unreadable";
  }
  // To YAML, a heading between two rules is a comment.
  const isOnlyComments = Object.keys(mapping.data).length === 0 && mapping.document.contents === null;
  if (!expected && isOnlyComments && yaml.trim() !== "") return undefined;
  const frontmatter = Object.assign(mapping, { range });
  reportMisreadings(frontmatter, report);
  return frontmatter;
}

function reportMisreadings(frontmatter: Frontmatter, report: FileReport): void {
  const { range, lookalikes, repairs, cutByComment, repeatedKeys } = frontmatter;
  if (range.oddDelimiter) {
    report.add(
      "warning",
      { line: range.oddDelimiter, column: 1 },
      {
        rule: "frontmatter/lookalike-character",
        message: "This line was read as ---, but it is not exactly that, so hosts find no frontmatter.",
        hint: "Retype it as three hyphens and nothing else.",
      },
    );
  }
  for (const lookalike of lookalikes) {
    report.add("warning", lookalike, {
      rule: "frontmatter/lookalike-character",
      message: `Hosts take ${lookalike.found} for text. It was read as if typed plainly.`,
      hint: "Retype the line with plain spaces, quotes and punctuation.",
    });
  }
  if (range.displacedBy) {
    report.add("warning", FILE_START, {
      rule: "frontmatter/not-first",
      message: `The frontmatter comes after ${range.displacedBy}. It was read, but hosts look for it only at the very start of line 1.`,
      hint: "Make --- the first thing in the file.",
    });
  }
  // Cursor reads these files line by line, and itself writes globs without quotes.
  for (const repair of /\.mdc$/i.test(report.file) ? [] : repairs) {
    report.add("warning", repair, {
      rule: "frontmatter/unquoted-value",
      message: `The value of "${repair.key}" ${repair.cause}, which is not valid YAML. It was read as typed, but a strict host skips the file.`,
      hint: repair.hint,
    });
  }
  for (const cut of cutByComment) {
    report.add("warning", cut, {
      rule: "frontmatter/comment-in-value",
      message: `YAML takes " #" for the start of a comment, so hosts drop "${cut.dropped}" from "${cut.key}".`,
      hint: "Put the whole value in quotes.",
    });
  }
  for (const repeated of repeatedKeys) {
    report.add("warning", repeated, {
      rule: "frontmatter/duplicate-key",
      message: `The key "${repeated.key}" is given twice, which a strict host refuses.`,
      hint: "Remove one of them.",
    });
  }
}
