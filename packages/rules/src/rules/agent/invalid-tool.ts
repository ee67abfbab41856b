import { HOSTS } from "@skillpress/model/hosts/table";
import { nearest } from "@skillpress/model/suggest";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { toolEntries, toolName } from "../../agents/tool-entries.ts";
import { agentFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { describeValue } from "../../skills/value-types.ts";

const ENTRY = /^(?:\*|mcp__\S+|[A-Z]\w*(?:\(.*\))?)$/s;

/** What to do about an entry, if it names no tool. */
function adviceOn(entry: string): string | undefined {
  const name = toolName(entry);
  const meant = nearest(name, HOSTS["claude-code"].agents.tools, name.length > 4 ? 1 : 0);
  if (meant !== undefined && meant !== name) return `Did you mean "${entry.replace(name, meant)}"?`;
  if (entry.split("(").length > entry.split(")").length) return "Close the bracket.";
  if (ENTRY.test(entry)) return undefined;
  return /\s/.test(name)
    ? "Part the tools with commas."
    : "Write a tool such as `Read`, `Bash(git:*)` or `mcp__server__tool`.";
}

export const rule: Rule = {
  id: "agent/invalid-tool",
  severity: "warning",
  summary: "Each entry of `tools` and `disallowedTools` can name a tool.",
  explanation:
    "An entry that matches no tool grants nothing, or forbids nothing. Names are case-sensitive and parted by commas. " +
    "A well-formed name that Skillpress does not know is left alone, unless it is one slip from a known one.",
  examples: {
    failing: [
      { files: agentFile("tools: read, Grep") },
      { files: agentFile("tools: Read Grep Glob") },
      { files: agentFile("tools: Bash(git:*, Read") },
      { files: agentFile("disallowedTools: [WebFech]") },
    ],
    passing: [
      { files: agentFile("tools: Read, Bash(git:*), Agent(planner, tester), mcp__github__*") },
      { files: agentFile("tools: [Agent(planner, tester), TeamCreate]") },
    ],
  },
  *checkFile(file) {
    if (!isClaudeAgent(file)) return;
    for (const key of HOSTS["claude-code"].agents.toolKeys) {
      for (const entry of toolEntries(file.data[key])) {
        const hint = adviceOn(entry);
        if (hint)
          yield {
            at: file.header.at(key),
            message: `${describeValue(entry)} in "${key}" names no tool of ${HOSTS["claude-code"].name}.`,
            hint,
          };
      }
    }
  },
};
