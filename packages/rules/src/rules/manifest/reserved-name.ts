import { hostFile, jsonFile, pluginFile } from "../../manifests/examples.ts";
import { member, placeOf, quoted, textAt } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import type { Rule } from "../../rule.ts";

const OFFICIAL = "official[-_.](?:claude|anthropic)|(?:claude|anthropic)[-_.]official";
const RESERVED = {
  plugin: new RegExp(`^(?:claude|anthropics?)(?:-|$)|^cc-plugin-|${OFFICIAL}`, "i"),
  marketplace: new RegExp(
    "^(?:agent-skills|anthropic-(?:agent-skills|marketplace|plugins)|claude-code-(?:marketplace|plugins)|" +
      "claude-plugins-(?:official|community)|claude-community|knowledge-work-plugins|life-sciences|healthcare|" +
      `first-party-plugins|inline|builtin|skills-dir|synced)$|^claudeai-|${OFFICIAL}`,
    "i",
  ),
};

export const rule: Rule = {
  id: "manifest/reserved-name",
  severity: "warning",
  summary: "A Claude Code plugin or marketplace does not have a name that is kept for Anthropic's own.",
  explanation:
    "Claude Code will not add such a marketplace, and its validator fails such a plugin. Those that name " +
    "Anthropic as their owner or author are left alone.",
  examples: {
    failing: [
      {
        files: jsonFile(".claude-plugin/marketplace.json", {
          name: "agent-skills",
          owner: { name: "Ada" },
          plugins: [],
        }),
      },
      { files: pluginFile({ name: "claude-ops" }) },
    ],
    passing: [{ files: pluginFile({ name: "ops-for-claude" }) }, { files: hostFile("codex", { name: "claude-ops" }) }],
  },
  *checkRepo({ corpus }) {
    for (const { file, host, kind } of manifestsOf(corpus).manifests) {
      const name = member(file.root, "name");
      const maker = textAt(member(file.root, kind === "plugin" ? "author" : "owner"), "name") ?? "";
      if (
        host !== "claude-code" ||
        name?.type !== "string" ||
        !RESERVED[kind].test(name.value) ||
        /^anthropic\b/i.test(maker)
      )
        continue;
      yield {
        ...placeOf(file, name),
        message: `Claude Code reserves the ${kind} name ${quoted(name.value)}.`,
        hint: "Name it for what it does, or for who makes it.",
      };
    }
  },
};
