import { CLAUSES } from "@skillpress/compiler/markdown";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { isClaudeAgent, meantAgentKey } from "../../agents/claude-agents.ts";
import { otherAgentHosts } from "../../agents/own-hosts.ts";
import { agentFile, anyFile } from "../../example-files.ts";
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

/** Whoever writes a key that works elsewhere expects it to work here. */
const READ_ELSEWHERE = new Set([
  ...hostsWith("agents").flatMap((name) => Object.keys(HOSTS[name].agents.keys)),
  ...Object.keys(HOSTS["claude-code"].keys),
]);

const MANIFEST = '{"name": "ops"}';
const READ_ONLY = anyFile("agents/reviewer.md", "name: reviewer\ndescription: Reviews changes.\nreadonly: true");

export const rule: Rule = {
  id: "agent/unknown-key",
  severity: "warning",
  summary: "A sub-agent has only keys that one of its hosts or Skillpress reads.",
  explanation:
    "The host ignores other keys without a word. It is a note unless the key is close to a known one, or works " +
    "in a skill or another host. Allow one of your own with `--allow-extra`. " +
    "`--fix` renames a key that differs from a known one only in case, hyphens or underscores.",
  examples: {
    failing: [
      { files: agentFile("max_turns: 10"), fixed: agentFile("maxTurns: 10") },
      { files: agentFile("temperature: 0.2") },
      { files: anyFile(".cursor/agents/reviewer.md", "description: Reviews changes.\ntools: Read") },
    ],
    passing: [
      { files: agentFile("maxTurns: 10\ntags: [review]") },
      { files: agentFile("owner: platform"), options: { allowExtra: ["owner"] } },
      { files: { ".cursor-plugin/plugin.json": MANIFEST, ...READ_ONLY } },
      { files: { ".cursor-plugin/plugin.json": MANIFEST, ".claude-plugin/plugin.json": MANIFEST, ...READ_ONLY } },
    ],
  },
  *checkFile(file, repo) {
    const [isClaudes, others] = [isClaudeAgent(file), otherAgentHosts(file)];
    // A strict host refuses the agent, which is `agent/refused-by-host`.
    if (!isClaudes && others.every(({ agents }) => agents.isStrict)) return;
    const keys = Object.keys(file.data);
    const ofProtocol = protocolKeys(file, repo);
    const ofOthers = others.flatMap(({ agents }) => Object.keys(agents.keys));
    for (const key of keys) {
      if (ofOthers.includes(key) || ofProtocol.has(key) || repo.allowExtra.has(key)) continue;
      if (COMPILER_KEYS.has(key.replaceAll("_", "-"))) continue;
      const unlessSlip = READ_ELSEWHERE.has(key) ? undefined : "note";
      if (!isClaudes) {
        const suggestion = didYouMean(key, ofOthers);
        const names = listWords(
          others.map(({ name }) => name),
          "or",
        );
        yield {
          at: keyPosition(file, key),
          message: `"${key}" is not a key of a sub-agent in ${names}, so it has no effect.`,
          severity: suggestion ? undefined : unlessSlip,
          hint: suggestion ?? `The keys are ${[...new Set(ofOthers)].join(", ")}.`,
        };
        continue;
      }
      const meant = meantAgentKey(key);
      // `agent/wrong-tools-key` has the misspelt lists of tools.
      if (meant === key || HOSTS["claude-code"].agents.toolKeys.some((toolKey) => toolKey === meant)) continue;
      const similar = meant ?? nearest(key, Object.keys(HOSTS["claude-code"].agents.keys), key.length > 5 ? 2 : 1);
      const isAlone = meant !== undefined && keys.filter((other) => meantAgentKey(other) === meant).length === 1;
      yield {
        at: keyPosition(file, key),
        message: `"${key}" is not a key of a sub-agent, so ${HOSTS["claude-code"].name} ignores it.`,
        severity: similar ? undefined : unlessSlip,
        hint: similar ? `Did you mean "${similar}"?` : "Remove it, or allow it with --allow-extra.",
        fix: isAlone ? renameKey(file, key, meant) : undefined,
      };
    }
  },
};
