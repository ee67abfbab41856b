import { HOSTS } from "@skillpress/model/hosts/table";
import { plural } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { type BodyMatch, matchBody } from "../../skills/match-body.ts";
import { isSkillOrCommand } from "../../skills/skill-fields.ts";

/** One backslash escapes it. `$25` is replaced only by a 26th argument, and `$5K` never. */
const PLACEHOLDER = /(?<!(?<!\\)\\)\$\d(?!\w)(?:[.,]\d+)*/g;
const AFTER_PRICE =
  /^(?:[.,]\d|\+|[-–]\$?\d|\/(?:mo|month|yr|year|day|hr|hour|user|seat)\b| (?:[mb]illion|per|each|USD)\b)/;
const HAS_OWN_PLACEHOLDERS = /\b(?:[gm]?awk|perl|replace(?:All)?)\b|\b(?:WHERE|VALUES)\b/;
const SHELL_OR_TEXT = /^(?:|bash|sh|shell|zsh|console|powershell|text|txt|plaintext|markdown|md|json|ya?ml)$/;
const PLACES_SHOWN = 10;

export const rule: Rule = {
  id: "host/accidental-argument",
  severity: "warning",
  targets: ["claude-code"],
  summary: "`$0` to `$9` stand in a body only where an argument is meant.",
  explanation:
    "Claude Code replaces them with the words that follow the skill's name, in code blocks too, so a price or an awk script changes. In a command, or a skill that has `argument-hint`, `arguments` or `$ARGUMENTS`, they are taken as meant, except in a price, a script with arguments of its own, or another language's code. Each file is reported once.",
  examples: {
    failing: [
      { files: skillFile("", "A call costs $0.01.") },
      { files: skillFile("", "```sh\necho $1\n```") },
      { files: skillFile("argument-hint: [env]", "Ship to $0, for $5/month.") },
      { files: anyFile(".claude/commands/ship.md", "description: Ships.", "Run `ps | awk '{print $2}'`.") },
    ],
    passing: [
      { files: skillFile("", "A call costs \\$0.01, and a year $5K or $250.") },
      { files: skillFile("argument-hint: [env]", "Ship to $0.\n\n```sh\nship $0\n```") },
      { files: anyFile(".claude/commands/ship.md", "description: Ships.", "Ship to $1.") },
    ],
  },
  *checkFile(file) {
    if (!isSkillOrCommand(file)) return;
    const { role, data, lines } = file;
    const takesArguments =
      role === "command" || "argument-hint" in data || "arguments" in data || lines.text.includes("$ARGUMENTS");
    const [first, ...others] = matchBody(file, PLACEHOLDER).filter((match) => !takesArguments || isLiteral(match));
    if (!first) return;
    const more = others.length > 0 ? ` The same goes for ${plural(others.length, "more place")}.` : "";
    yield {
      at: first.at,
      message: `"${first.text}" does not look meant as an argument, but ${HOSTS["claude-code"].name} replaces ${first.text.slice(0, 2)} when the ${role} is given one in that position.${more}`,
      hint: `Write \\${first.text}, or move the text to a file of its own.${isLiteral(first) ? "" : " If an argument is meant, add `argument-hint`."}`,
      related:
        others.length > 0
          ? others
              .slice(0, PLACES_SHOWN)
              .map(({ at, text }) => ({ ...at, file: file.path, message: `Also "${text}".` }))
          : undefined,
    };
  },
};

function isLiteral({ at: { column }, line, code }: BodyMatch): boolean {
  if (AFTER_PRICE.test(line.slice(column + 1, column + 20))) return true;
  if (code && (code.isScript || !SHELL_OR_TEXT.test(code.language))) return true;
  const before = line.slice(Math.max(0, column - 200), column);
  // In prose, only a code span that is still open counts.
  const spans = before.split("`");
  return HAS_OWN_PLACEHOLDERS.test(code ? before : spans.length % 2 === 0 ? (spans.at(-1) ?? "") : "");
}
