import { isTrue } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { listWords } from "@skillpress/model/text";
import { toolEntries, toolName } from "@skillpress/rules/agents/tool-entries";
import type { Draft, Fields } from "../translate/draft.ts";
import type { PackageFormat } from "../translate/format.ts";
import { sameEvents } from "../translate/hooks.ts";
import { markdownAgent } from "../translate/markdown-agent.ts";

const { plugin, agents } = HOSTS["claude-code"];
const TOOLS: readonly string[] = agents.tools;

export const claudeCode: PackageFormat = {
  host: "claude-code",
  manifest: {
    path: plugin.manifest,
    keys: /^(?:displayName|dependencies|userConfig|lspServers|outputStyles|channels)$/,
    write: (about, { owner }) => ({ ...about, author: about.author ?? owner }),
  },
  marketplace: { path: plugin.marketplace, isNeeded: true },
  readsClaudeSyntax: true,
  commandsAreSkills: true,
  models: new RegExp(`^(?:${agents.modelAliases.join("|")}|(?:.*[./])?claude-)`),

  skill: (draft) => draft.markdown({ name: draft.name, ...invocable(draft) }),
  command: {
    path: (names) => `commands/${names.join("/")}.md`,
    write: (draft) => draft.markdown({ ...("name" in draft.part.data && { name: draft.name }), ...invocable(draft) }),
  },
  agent: markdownAgent((draft) => ({
    ...toolKeys(draft),
    model: draft.model(),
    maxTurns: draft.number("maxTurns", "max_turns"),
    ...(isTrue(draft.take("is_background")) && { background: true }),
    ...draft.keepOthers((key) => !(key in agents.keys) || key === "model" || agents.ignoredInPlugins.includes(key)),
  })),
  rule: {
    path: ([name]) => `.claude/rules/${name}.md`,
    projectOnly: true,
    write(draft) {
      const paths = draft.globs();
      return paths.length > 0 ? draft.markdown({ paths, ...draft.keep("description") }) : draft.ruleInProse();
    },
  },

  hooks: {
    events: sameEvents(
      ...["PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "UserPromptSubmit", "Notification"],
      ...["SessionStart", "SessionEnd", "Stop", "SubagentStart", "SubagentStop", "PreCompact"],
    ),
    speaksClaude: true,
  },
  servers: { path: ".mcp.json" },
};

function invocable(draft: Draft): Fields {
  const isPrompt = /\.prompt\.md$/i.test(draft.part.path);
  return {
    ...draft.keep("when_to_use", "arguments"),
    description: draft.description(),
    "argument-hint": draft.argumentHint(),
    model: draft.model(),
    ...(draft.userOnly() && { "disable-model-invocation": true }),
    // In a prompt file, these are Copilot's.
    ...draft.keepOthers((key) => key === "model" || (isPrompt && /^(?:agent|mode|tools)$/.test(key))),
  };
}

function toolKeys(draft: Draft): Fields {
  const { allow, deny } = draft.access();
  const { data } = draft.part;
  const unknown = allow?.filter((entry) => !TOOLS.includes(toolName(entry)) && !/^(?:[A-Z]|mcp__)/.test(entry)) ?? [];
  if (unknown.length > 0)
    draft.drop("tools", `${draft.host} has no ${listWords(unknown, "or")}, so the agent goes without.`, "warning");
  const asWritten = (key: string, entries: string[]): unknown =>
    key in data && toolEntries(data[key]).join() === entries.join()
      ? data[key]
      : entries.length > 0
        ? entries.join(", ")
        : [];
  return {
    tools:
      allow &&
      asWritten(
        "tools",
        allow.filter((entry) => !unknown.includes(entry)),
      ),
    disallowedTools: deny.length > 0 ? asWritten("disallowedTools", deny) : undefined,
  };
}
