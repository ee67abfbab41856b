import { baseName, folderOf } from "@skillpress/compiler/repo";
import { HOSTS } from "@skillpress/model/hosts/table";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { agentFile, anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { keyPosition } from "../../skills/skill-fields.ts";

const MANIFEST = { ".claude-plugin/plugin.json": '{"name": "review"}\n' };

export const rule: Rule = {
  id: "agent/ignored-in-plugin",
  severity: "warning",
  summary: "A plugin's agent does not rely on `hooks`, `mcpServers` or `permissionMode`.",
  explanation: "Claude Code ignores these keys in an agent that comes from a plugin. They work in `.claude/agents/`.",
  examples: {
    failing: [
      {
        files: {
          ...MANIFEST,
          ...anyFile("agents/reviewer.md", "name: reviewer\ndescription: Reviews changes.\npermissionMode: plan"),
        },
      },
    ],
    passing: [{ files: { ...MANIFEST, ...agentFile("permissionMode: plan") } }],
  },
  *checkFile(file) {
    const { plugin, roleFolder = "" } = file.place;
    if (!isClaudeAgent(file) || !plugin || baseName(folderOf(roleFolder)) === ".claude") return;
    for (const key of HOSTS["claude-code"].agents.ignoredInPlugins) {
      const value = file.data[key] ?? "";
      if (Object.keys(value).length === 0 || value === "default") continue;
      yield {
        at: keyPosition(file, key),
        message: `${HOSTS["claude-code"].name} ignores "${key}" in a plugin's agents, and this one is in "${plugin.name}".`,
        hint: "Remove the key, or have users copy the agent to .claude/agents/.",
      };
    }
  },
};
