import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { toolEntries } from "@skillpress/rules/agents/tool-entries";
import { toolList } from "../translate/access.ts";
import type { Draft } from "../translate/draft.ts";
import type { PackageFormat } from "../translate/format.ts";
import { sameEvents } from "../translate/hooks.ts";
import { variable } from "../translate/variables.ts";

const LONGEST_AGENT = 30_000;
const INVOCATION = ["disable-model-invocation", "user-invocable"];
const ROOT = variable("PLUGIN_ROOT");

export const copilot: PackageFormat = {
  host: "copilot",
  manifest: { path: HOSTS.copilot.plugin.manifest, keys: /^(?:category|tags|lspServers)$/ },
  marketplace: { path: HOSTS.copilot.plugin.marketplace, isNeeded: true },
  commandsAreSkills: true,
  tools: {
    Bash: "execute",
    Read: "read",
    Write: "edit",
    Edit: "edit",
    Grep: "search",
    Glob: "search",
    WebFetch: "web",
    WebSearch: "web",
    Agent: "agent",
    AskUserQuestion: "ask_user",
    TodoWrite: "todo",
  },
  mcpTool: (server, tool) => `${server}/${tool}`,
  models: /^(?:gpt|claude|gemini)[ -]/i,
  root: { hooks: ROOT, servers: ROOT },

  skill: invocable,
  command: { path: (names) => `commands/${names.join("-")}.md`, write: invocable },
  agent: {
    path: ([name]) => `agents/${name}.agent.md`,
    write(draft) {
      const { data, path } = draft.part;
      if (draft.body.length > LONGEST_AGENT)
        draft.drop(
          undefined,
          `${draft.host} reads at most ${formatNumber(LONGEST_AGENT)} characters of an agent.`,
          "warning",
        );
      // It has far more tools than have a name in Claude Code.
      const isOwn = /\.agent\.md$/i.test(path) && !toolEntries(data.tools).some((tool) => /^[A-Z]|^mcp__/.test(tool));
      return draft.markdown({
        name: draft.name,
        description: draft.description(),
        tools: isOwn ? draft.take("tools") : toolList(draft),
        model: draft.model(),
        ...draft.keep(...INVOCATION, "target", "mcp-servers", "handoffs", "agents", "argument-hint", "metadata"),
      });
    },
  },
  rule: {
    path: ([name]) => `.github/instructions/${name}.instructions.md`,
    projectOnly: true,
    write: (draft) =>
      draft.markdown({
        applyTo: draft.globs().join(",") || (draft.isOnRequest() ? undefined : "**"),
        ...draft.keep("description", "excludeAgent"),
      }),
  },

  hooks: {
    events: sameEvents(
      ...["PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "UserPromptSubmit", "Notification"],
      ...["SessionStart", "SessionEnd", "Stop", "SubagentStart", "SubagentStop", "PreCompact"],
    ),
    takesClaudeTools: true,
  },
  servers: { path: ".mcp.json", keys: ["tools"] },
};

function invocable(draft: Draft): string {
  return draft.markdown({
    name: draft.name,
    description: draft.description(HOSTS.spec.characters.description),
    "argument-hint": draft.argumentHint(),
    ...draft.keep(...INVOCATION),
    ...(draft.userOnly() && { "disable-model-invocation": true }),
    ...draft.keepOthers(),
  });
}
