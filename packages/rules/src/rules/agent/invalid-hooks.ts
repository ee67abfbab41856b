import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { setEmptyKey } from "../../agents/set-key.ts";
import { agentFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { describeValue } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "agent/invalid-hooks",
  severity: "error",
  summary: "A sub-agent's `hooks` is a mapping from events to hooks.",
  explanation: "Claude Code does not accept a list here, not even an empty one. `--fix` turns `[]` into `{}`.",
  examples: {
    failing: [
      { files: agentFile("hooks: []"), fixed: agentFile("hooks: {}") },
      { files: agentFile("hooks:\n  - ./lint.sh") },
    ],
    passing: [{ files: agentFile("hooks:\n  Stop:\n    - hooks: [{type: command, command: ./lint.sh}]") }],
  },
  *checkFile(file) {
    const { hooks = null } = file.data;
    if (!isClaudeAgent(file) || hooks === null || isRecord(hooks)) return;
    yield {
      at: file.header.at("hooks"),
      message: `"hooks" is ${describeValue(hooks)}, but ${HOSTS["claude-code"].name} expects a mapping.`,
      hint: "Put each hook under its event, such as `PreToolUse:`, or remove the key.",
      fix: setEmptyKey(file, "hooks", "{}"),
    };
  },
};
