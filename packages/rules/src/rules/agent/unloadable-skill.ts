import { partOf, referencesOf } from "@skillpress/compiler/markdown";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { canBePreloaded, findSkill } from "../../agents/find-skill.ts";
import { agentFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "agent/unloadable-skill",
  severity: "warning",
  summary: "A sub-agent preloads only skills that the model may invoke.",
  explanation:
    "A skill with `disable-model-invocation: true` is not preloaded, so the agent starts without it. " +
    "A name that matches no skill is reported by `graph/missing-skill`.",
  examples: {
    failing: [{ files: { ...agentFile("skills: [deploy]"), ...skillFile("disable-model-invocation: true") } }],
    passing: [
      { files: { ...agentFile("skills: [deploy]"), ...skillFile() } },
      { files: { ...agentFile("skills: [other:deploy]"), ...skillFile("disable-model-invocation: true") } },
    ],
  },
  *checkFile(file, repo) {
    if (!isClaudeAgent(file)) return;
    for (const { text, ...at } of referencesOf(partOf(file.header, "skills"))) {
      const skill = findSkill(text, file, repo);
      if (!skill || canBePreloaded(skill)) continue;
      yield {
        at,
        message: `The skill "${text}" has disable-model-invocation, so it cannot be preloaded.`,
        hint: 'Remove that key from the skill, or the skill from "skills".',
        related: [{ ...skill.header.at("disable-model-invocation"), file: skill.path, message: "It is set here." }],
      };
    }
  },
};
