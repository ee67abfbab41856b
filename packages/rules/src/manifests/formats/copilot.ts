import { member, type Node } from "../json-file.ts";
import {
  ANY_OBJECT,
  type HostFormat,
  NUMBER,
  type ObjectShape,
  object,
  oneOrMany,
  path,
  TEXT,
  TEXTS,
} from "../shape.ts";
import { CLAUDE_CODE } from "./claude-code.ts";
import {
  ABOUT,
  events,
  group,
  hooksFile,
  inlineHooks,
  mcpFile,
  name,
  PERSON,
  SERVER_KEYS,
  SHELL,
  server,
} from "./common.ts";

const NAME = name(/^[a-z\d][a-z\d.-]{0,63}$/i, 'up to 64 letters, digits, "." and "-"');
const ACTIONS = ["bash", "powershell", "command", "exec", "prompt", "url"];

function hook(node: Node): ObjectShape {
  return {
    keys: { bash: SHELL, powershell: TEXT, command: SHELL, timeoutSec: NUMBER },
    required: ACTIONS.some((key) => member(node, key)) ? [] : ["bash"],
  };
}

/** It reads Claude Code's form as well as its own. */
const EVENTS = events((node) => (member(node, "hooks") ? group({ object: hook }) : hook(node)));
const MCP = mcpFile(server(SERVER_KEYS, "url"), "mcpServers", "servers");

const PLUGIN_KEYS = {
  ...ABOUT,
  name: NAME,
  category: TEXT,
  tags: TEXTS,
  skills: oneOrMany(path({ holds: "skills" })),
  agents: oneOrMany(path({ holds: "agents" })),
  commands: oneOrMany(path({ holds: "commands" })),
  hooks: { ...path({ holds: "hooks" }), ...inlineHooks(EVENTS) },
  mcpServers: { ...path({ holds: "mcp" }), ...MCP },
};

const ENTRY = object(
  { ...PLUGIN_KEYS, source: { ...path({ holds: "plugin", urls: true }), ...ANY_OBJECT } },
  "name",
  "source",
);

export const COPILOT: HostFormat = {
  plugin: object(PLUGIN_KEYS, "name"),
  marketplace: object({ name: NAME, owner: PERSON, plugins: { array: ENTRY } }, "name", "owner", "plugins"),
  hooksFile: hooksFile(EVENTS, { version: NUMBER }),
  mcpFile: MCP,
  events: [
    ...`agentStop errorOccurred ErrorOccurred notification permissionRequest postToolUse postToolUseFailure preCompact
      preMcpToolCall preToolUse sessionEnd sessionStart subagentStart subagentStop userPromptSubmitted
      userPromptTransformed`.split(/\s+/),
    ...CLAUDE_CODE.events,
  ],
  defaults: { hooks: ["hooks.json", "hooks/hooks.json"], mcp: [".mcp.json"] },
  rootVariables: ["PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
};
