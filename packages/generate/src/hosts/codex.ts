import { HOSTS } from "@skillpress/model/hosts/table";
import { stringify } from "smol-toml";
import { isMap, parseDocument } from "yaml";
import { isReadOnly } from "../translate/access.ts";
import type { PackageFormat } from "../translate/format.ts";
import { sameEvents } from "../translate/hooks.ts";
import { reportUnfilled } from "../translate/unfilled.ts";
import { PLUGIN_ROOT, variable } from "../translate/variables.ts";

export const codex: PackageFormat = {
  host: "codex",
  manifest: {
    path: HOSTS.codex.plugin.manifest,
    keys: /^(?:interface|apps)$/,
    write: (about, { servers, hooks }) => ({
      ...about,
      skills: "./skills/",
      ...(servers && { mcpServers: "./.mcp.json" }),
      ...(hooks && { hooks: "./hooks/hooks.json" }),
    }),
  },
  marketplace: {
    path: HOSTS.codex.plugin.marketplace,
    isNeeded: true,
    write: ({ name, plugins }, sourceOf) => ({
      name,
      plugins: plugins.map((plugin) => ({
        name: plugin.about.name,
        source: { source: "local", path: sourceOf(plugin) },
      })),
    }),
  },
  tools: {
    Bash: "Bash",
    Write: "apply_patch",
    Edit: "apply_patch",
    WebFetch: "web_search",
    WebSearch: "web_search",
    Agent: "spawn_agent",
    AskUserQuestion: "request_user_input",
    TodoWrite: "update_plan",
  },
  mcpTool: (server, tool) => `mcp__${server}__${tool === "*" ? ".*" : tool}`,
  models: /^(?:gpt-|o\d|codex)/,
  root: { hooks: variable("PLUGIN_ROOT") },

  skill(draft) {
    // A command is something that the user types.
    if (draft.userOnly() || draft.part.role === "command") draft.beside.set("agents/openai.yaml", withoutImplicitUse);
    const description = draft.description(HOSTS.spec.characters.description);
    return draft.markdown({ name: draft.name, description, ...draft.keepOthers() });
  },
  agent: {
    path: ([name]) => `.codex/agents/${name}.toml`,
    projectOnly: true,
    write: (draft) =>
      stringify({
        name: draft.name,
        description: draft.description(),
        model: draft.model(),
        sandbox_mode: isReadOnly(draft) ? "read-only" : undefined,
        developer_instructions: draft.body.trim() || draft.description(),
      }),
  },
  rule: { path: () => HOSTS.codex.instructions.file, projectOnly: true, write: (draft) => draft.ruleInProse() },

  hooks: {
    events: sameEvents(
      ...["PreToolUse", "PostToolUse", "PermissionRequest", "UserPromptSubmit", "SessionStart", "Stop"],
      ...["SubagentStart", "SubagentStop", "PreCompact"],
    ),
  },
  servers: {
    path: ".mcp.json",
    keys: ["env_vars", "enabled_tools", "disabled_tools", "bearer_token_env_var"],
    // Codex fills in no variables. It starts a relative `cwd` at the plugin, and passes on variables that it is told of.
    write({ data: { type, headers, env, ...rest }, at }, findings) {
      const passed = Object.entries(env ?? {}).filter(([name, value]) => value === variable(name));
      const set = Object.entries(env ?? {}).filter(([name, value]) => value !== variable(name));
      const { Authorization, ...others } = (headers ?? {}) as Record<string, unknown>;
      const token = /^Bearer \$\{(\w+)\}$/.exec(String(Authorization))?.[1];
      const text = JSON.stringify({
        ...rest,
        ...(set.length > 0 && { env: Object.fromEntries(set) }),
        ...(passed.length > 0 && { env_vars: passed.map(([name]) => name) }),
        ...(headers !== undefined && { http_headers: token ? others : headers, bearer_token_env_var: token }),
      });
      const local = text.replaceAll(PLUGIN_ROOT, ".");
      reportUnfilled(local, at(), findings);
      if (type === "sse")
        findings.add("warning", at("type"), "not-expressible", "Codex reaches an MCP server over HTTP, not SSE.");
      return { ...(local !== text && { cwd: "." }), ...JSON.parse(local) };
    },
  },
};

/** Codex passes over `disable-model-invocation`, and reads this file instead. */
function withoutImplicitUse(existing: string | undefined): string {
  const written = parseDocument(existing ?? "");
  const document = written.errors.length === 0 && isMap(written.contents) ? written : parseDocument("");
  if (document.has("policy") && !isMap(document.get("policy"))) document.delete("policy");
  document.setIn(["policy", "allow_implicit_invocation"], false);
  return document.toString({ lineWidth: 0 });
}
