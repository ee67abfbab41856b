import { isClaudeAgent, meantAgentKey } from "../../agents/claude-agents.ts";
import { agentFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { renameKey } from "../../skills/rename-key.ts";
import { keyPosition } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "agent/wrong-tools-key",
  severity: "error",
  summary: "A sub-agent limits its tools with `tools` and `disallowedTools`, spelt just so.",
  explanation:
    "`allowedTools` belongs to the SDK and `allowed-tools` to skills. In an agent they are ignored, and an agent " +
    "without `tools` gets every tool. `--fix` renames the key, unless the right one is there too.",
  examples: {
    failing: [
      { files: agentFile("allowedTools: Read, Grep"), fixed: agentFile("tools: Read, Grep") },
      { files: agentFile("allowed-tools: Read # no edits"), fixed: agentFile("tools: Read # no edits") },
      { files: agentFile("disallowed-tools: Bash"), fixed: agentFile("disallowedTools: Bash") },
      { files: agentFile("tools: Read\nallowedTools: Grep") },
    ],
    passing: [{ files: agentFile("tools: Read, Grep") }],
  },
  *checkFile(file) {
    if (!isClaudeAgent(file)) return;
    const keys = Object.keys(file.data);
    for (const key of keys) {
      const meant = meantAgentKey(key);
      if (meant === key || (meant !== "tools" && meant !== "disallowedTools")) continue;
      const isAlone = keys.filter((other) => meantAgentKey(other) === meant).length === 1;
      const loss = meant === "tools" ? "this one gets every tool" : "this one may use the tools listed";
      yield {
        at: keyPosition(file, key),
        message: `Agents ignore "${key}", so ${meant in file.data ? `only "${meant}" counts` : loss}.`,
        hint: isAlone ? `Rename it to "${meant}".` : `Move its entries to "${meant}".`,
        fix: isAlone ? renameKey(file, key, meant) : undefined,
      };
    }
  },
};
