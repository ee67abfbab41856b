import { textOf } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { matchBody } from "../../skills/match-body.ts";
import { isSkillOrCommand } from "../../skills/skill-fields.ts";
import { describeValue } from "../../skills/value-types.ts";

const INLINE_COMMAND = /(?<=^|\s)!`[^`]*`?/g;
const COMMAND_FENCE = /(?<!`)`{3,}!(?=[^`]*$)/g;

export const rule: Rule = {
  id: "host/inline-command",
  severity: "warning",
  targets: ["claude-code"],
  summary: "`!` comes before a backtick, or opens a code block, only where a command should run.",
  explanation:
    "After a space or at the start of a line, Claude Code runs what follows as a shell command when the skill loads, in code blocks too. It also runs a whole block whose fence is followed by `!`. If the command fails or is not permitted, the skill does not load. Outside code blocks, it is taken as meant when `allowed-tools` names `Bash` or `PowerShell`.",
  examples: {
    failing: [
      { files: skillFile("", "Never type !`make clean` here.") },
      { files: skillFile("allowed-tools: Bash(git status)", "```md\n!`git status`\n```") },
      { files: skillFile("", "```!\ngit status\n```") },
      { files: skillFile("allowed-tools: Bash", "````md\n```!\ngit status\n```\n````") },
    ],
    passing: [
      { files: skillFile("allowed-tools: Bash(git status)", "Status: !`git status`") },
      { files: skillFile("allowed-tools: Bash(git status)", "```!\ngit status\n```") },
      { files: skillFile("", "Use `!` to negate, and `println!` to print.") },
    ],
  },
  *checkFile(file) {
    if (!isSkillOrCommand(file)) return;
    const mayRun = /\b(?:Bash|PowerShell)\b/.test(textOf(file.data["allowed-tools"]) ?? "");
    for (const { at, text, code } of matchBody(file, INLINE_COMMAND)) {
      if (mayRun && !code) continue;
      yield {
        at,
        message: `${HOSTS["claude-code"].name} runs ${describeValue(text)} as a shell command when the ${file.role} loads${code ? ", even in a code block" : ""}.`,
        hint: `Put a space between the ! and the backtick.${code ? "" : " If it should run, permit the command in `allowed-tools`."}`,
      };
    }
    for (const { at, code } of matchBody(file, COMMAND_FENCE)) {
      if (!code || (mayRun && code.language.startsWith("!"))) continue;
      yield {
        at,
        message: `${HOSTS["claude-code"].name} runs a code block that opens with \`!\` as shell commands when the ${file.role} loads.`,
        hint: "Name a language, such as `sh`, in place of the !. If it should run, permit the commands in `allowed-tools`.",
      };
    }
  },
};
