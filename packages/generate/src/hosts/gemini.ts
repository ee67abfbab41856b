import { HOSTS } from "@skillpress/model/hosts/table";
import { stringify } from "smol-toml";
import { toolList } from "../translate/access.ts";
import type { PackageFormat } from "../translate/format.ts";
import { sameEvents } from "../translate/hooks.ts";
import { markdownAgent } from "../translate/markdown-agent.ts";
import { variable } from "../translate/variables.ts";

const ROOT = variable("extensionPath");

export const gemini: PackageFormat = {
  host: "gemini",
  installedAt: (plugin) => `~/.gemini/extensions/${plugin}`,
  reserved: /^policies\//,
  manifest: {
    path: HOSTS.gemini.plugin.manifest,
    keys: /^(?:excludeTools|settings|themes)$/,
    write: ({ name, version, description }, { servers }) => ({ name, version, description, mcpServers: servers }),
  },
  userOnlyAsCommand: true,
  tools: {
    Bash: "run_shell_command",
    Read: "read_file",
    Write: "write_file",
    Edit: "replace",
    Grep: "grep_search",
    Glob: "glob",
    LS: "list_directory",
    WebFetch: "web_fetch",
    WebSearch: "google_web_search",
    AskUserQuestion: "ask_user",
    TodoWrite: "write_todos",
    Skill: "activate_skill",
  },
  mcpTool: (server, tool) => `mcp_${server}_${tool}`,
  models: /^gemini-/,
  root: { hooks: ROOT, servers: ROOT, skills: ROOT },
  commandSyntax: {
    all: "{{args}}",
    // It finds the end of a command by counting braces.
    shell: (command) => (command.split("{").length === command.split("}").length ? `!{${command}}` : undefined),
    active: { pattern: /[!@](?=\{)|\{(?=\{args\}\})/g, effect: "a command to run, a file to read or the arguments" },
  },

  skill: (draft) => draft.markdown({ name: draft.name, description: draft.description(), ...draft.keepOthers() }),
  command: {
    path: (names) => `commands/${names.join("/")}.toml`,
    write(draft) {
      draft.userOnly();
      return stringify({ description: draft.description().trim(), prompt: draft.body.trim() || draft.description() });
    },
  },
  // A key or a tool that it does not know makes it drop the agent.
  agent: markdownAgent((draft) => ({
    tools: toolList(draft),
    model: draft.model(),
    max_turns: draft.number("max_turns", "maxTurns"),
    temperature: draft.number("temperature"),
    timeout_mins: draft.number("timeout_mins"),
  })),
  rule: { path: () => HOSTS.gemini.instructions.file, write: (draft) => draft.ruleInProse() },

  hooks: {
    events: {
      ...sameEvents("SessionStart", "SessionEnd", "Notification"),
      PreToolUse: "BeforeTool",
      PostToolUse: "AfterTool",
      UserPromptSubmit: "BeforeAgent",
      Stop: "AfterAgent",
      PreCompact: "PreCompress",
    },
    perSecond: 1000,
  },
  servers: {
    keys: ["includeTools", "excludeTools"],
    write: ({ data: { type, url, ...rest } }) => ({ [type === "sse" ? "url" : "httpUrl"]: url, ...rest }),
  },
};
