import { baseName, withoutExtension } from "@skillpress/compiler/repo";
import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { agentFile, anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { describeValue } from "../../skills/value-types.ts";

const PATH = ".claude/agents/reviewer.md";

export const rule: Rule = {
  id: "agent/invalid-name",
  severity: "error",
  summary: "A sub-agent has a `name` of lower-case letters, digits and hyphens.",
  explanation:
    "Claude Code needs the name to load the agent and to delegate to it. This rule leaves other hosts' agents " +
    "alone, such as Copilot's `*.agent.md`. A file with no frontmatter at all is reported by `atom/missing-description`.",
  examples: {
    failing: [
      { files: anyFile(PATH, "name: Code Reviewer\ndescription: Reviews changes.") },
      { files: anyFile(PATH, "description: Reviews changes.") },
    ],
    passing: [
      { files: agentFile() },
      { files: anyFile(".github/agents/reviewer.agent.md", "name: Code Reviewer\ndescription: Reviews changes.") },
      {
        files: {
          ...anyFile(".opencode/agents/reviewer.md", "description: Reviews."),
          ...anyFile(".opencode/skills/a/SKILL.md", "name: a"),
        },
      },
    ],
  },
  *checkFile(file) {
    if (!isClaudeAgent(file) || !file.frontmatter) return;
    const { name = null } = file.data;
    if (typeof name === "string" && HOSTS["claude-code"].agents.name.test(name)) return;
    const words = [typeof name === "string" ? name : "", withoutExtension(baseName(file.path))].map((text) =>
      text.toLowerCase().match(/[a-z\d]+/g),
    );
    yield {
      at: name === null ? FILE_START : file.header.at("name"),
      message:
        name === null
          ? `The agent has no "name", which ${HOSTS["claude-code"].name} needs.`
          : `The agent's name is ${describeValue(name)}, but ${HOSTS["claude-code"].name} expects lower-case letters, digits and hyphens.`,
      hint: `Write \`name: ${words.find(Boolean)?.join("-") ?? "my-agent"}\`.`,
    };
  },
};
