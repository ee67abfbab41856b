import { type HostFormat, object, oneOrMany, type PathShape, path, type Shape, TEXT, TEXTS, words } from "../shape.ts";
import { events, group, HOOK_OPTIONS, hooksFile, kinds, mcpFile, name, SERVER_KEYS, SHELL, server } from "./common.ts";

const NAME = name(/^[\w.-]+$/, 'letters, digits, ".", "_" and "-"');
const EVENTS = events(
  group(kinds("type", { command: { command: SHELL }, prompt: {}, agent: {}, mcp_tool: {} }, HOOK_OPTIONS)),
);
const MCP = mcpFile(server(SERVER_KEYS, "url"), "mcpServers", "mcp_servers");

function dotted(holds: PathShape["holds"]): Shape {
  return path({ holds, dotted: true });
}

const INTERFACE = object({
  displayName: TEXT,
  shortDescription: TEXT,
  longDescription: TEXT,
  developerName: TEXT,
  category: TEXT,
  capabilities: TEXTS,
  brandColor: TEXT,
  composerIcon: dotted("other"),
  logo: dotted("other"),
  logoDark: dotted("other"),
  screenshots: { array: dotted("other") },
});

const SOURCE: Shape = {
  ...dotted("plugin"),
  ...kinds("source", {
    local: { path: dotted("plugin") },
    url: { url: TEXT },
    "git-subdir": { url: TEXT, path: TEXT },
    npm: { package: TEXT },
  }),
};

const POLICY = object({
  installation: words("AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"),
  authentication: words("ON_INSTALL", "ON_USE"),
});

export const CODEX: HostFormat = {
  plugin: object(
    {
      name: NAME,
      version: TEXT,
      description: TEXT,
      keywords: TEXTS,
      skills: oneOrMany(dotted("skills")),
      commands: oneOrMany(dotted("commands")),
      apps: dotted("other"),
      hooks: oneOrMany({ ...dotted("hooks"), ...object({ hooks: EVENTS }) }),
      mcpServers: { ...dotted("mcp"), ...MCP },
      interface: INTERFACE,
    },
    "name",
  ),
  marketplace: object(
    {
      name: NAME,
      interface: object({ displayName: TEXT }),
      plugins: { array: object({ name: NAME, source: SOURCE, policy: POLICY, category: TEXT }, "name", "source") },
    },
    "name",
    "plugins",
  ),
  hooksFile: hooksFile(EVENTS),
  mcpFile: MCP,
  events: `Interrupt PermissionRequest PostCompact PostToolUse PreCompact PreToolUse SessionEnd SessionStart Stop
    SubagentStart SubagentStop UserPromptSubmit`.split(/\s+/),
  defaults: { hooks: ["hooks/hooks.json"], mcp: [".mcp.json"] },
  rootVariables: ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
};
