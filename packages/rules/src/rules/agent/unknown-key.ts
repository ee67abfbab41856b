import { CLAUSES } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { nearest } from "@skillpress/model/suggest";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { isClaudeAgent, meantAgentKey } from "../../agents/claude-agents.ts";
import { agentFile } from "../../example-files.ts";
import { protocolKeys } from "../../protocol/extensions.ts";
import type { Rule } from "../../rule.ts";
import { renameKey } from "../../skills/rename-key.ts";
import { keyPosition } from "../../skills/skill-fields.ts";

/** The compiler reads these, so they have a use even though the host passes over them. */
const COMPILER_KEYS = new Set<string>([
  ...VERB_NAMES,
  ...CLAUSES,
  ...[
    "id",
    "kind",
    "version",
    "domain",
    "category",
    "tags",
    "keywords",
    "status",
    "quality",
    "metadata",
    "relationships",
  ],
  ...["contract", "composition", "triggers"],
]);

export const rule: Rule = {
  id: "agent/unknown-key",
  severity: "warning",
  summary: "A sub-agent has only keys that Claude Code or Skillpress reads.",
  explanation:
    "The host ignores other keys without a word. Allow one of your own with `--allow-extra`. " +
    "`--fix` renames a key that differs from a known one only in case, hyphens or underscores.",
  examples: {
    failing: [
      { files: agentFile("max_turns: 10"), fixed: agentFile("maxTurns: 10") },
      { files: agentFile("temperature: 0.2") },
    ],
    passing: [
      { files: agentFile("maxTurns: 10\ntags: [review]") },
      { files: agentFile("owner: platform"), options: { allowExtra: ["owner"] } },
    ],
  },
  *checkFile(file, repo) {
    if (!isClaudeAgent(file)) return;
    const keys = Object.keys(file.data);
    const ofProtocol = protocolKeys(file, repo);
    for (const key of keys) {
      const meant = meantAgentKey(key);
      // `agent/wrong-tools-key` has the misspelt lists of tools.
      if (meant === key || HOSTS["claude-code"].agents.toolKeys.some((toolKey) => toolKey === meant)) continue;
      if (COMPILER_KEYS.has(key.replaceAll("_", "-")) || ofProtocol.has(key) || repo.allowExtra.has(key)) continue;
      const similar = meant ?? nearest(key, Object.keys(HOSTS["claude-code"].agents.keys), key.length > 5 ? 2 : 1);
      const isAlone = meant !== undefined && keys.filter((other) => meantAgentKey(other) === meant).length === 1;
      yield {
        at: keyPosition(file, key),
        message: `"${key}" is not a key of a sub-agent, so ${HOSTS["claude-code"].name} ignores it.`,
        hint: similar ? `Did you mean "${similar}"?` : "Remove it, or allow it with --allow-extra.",
        fix: isAlone ? renameKey(file, key, meant) : undefined,
      };
    }
  },
};
