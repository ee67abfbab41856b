import { member, pairsOf, textAt } from "../json-file.ts";
import {
  ANY,
  ANY_OBJECT,
  BOOLEAN,
  type HostFormat,
  type ObjectShape,
  object,
  oneOrMany,
  type PathShape,
  path,
  type Shape,
  TEXT,
  TEXTS,
  URL_TEXT,
  words,
} from "../shape.ts";
import {
  ABOUT,
  ARGUMENTS,
  events,
  group,
  HOOK_OPTIONS,
  hooksFile,
  kinds,
  mcpFile,
  name,
  PERSON,
  SERVER_KEYS,
  SHELL,
  servers,
} from "./common.ts";

const NAME = name(/^[a-z\d][\w.-]*$/i, 'letters, digits, ".", "_" and "-", starting with a letter or digit');

const HOOK = kinds(
  "type",
  {
    command: { command: SHELL },
    prompt: { prompt: TEXT },
    agent: { prompt: TEXT },
    http: { url: URL_TEXT },
    mcp_tool: { server: TEXT, tool: TEXT },
  },
  { ...HOOK_OPTIONS, args: ARGUMENTS },
);
const EVENTS = events(group(HOOK));

const REMOTE_TYPES = ["http", "streamable-http", "sse", "ws"];
const SERVER: Shape = {
  object: (node): ObjectShape => {
    const keys = { ...SERVER_KEYS, type: words("stdio", ...REMOTE_TYPES) };
    if (REMOTE_TYPES.includes(textAt(node, "type") ?? "")) return { keys, required: ["url"] };
    if (member(node, "url") && !member(node, "command"))
      return { keys, required: ["type"], hint: 'Add "type": "http", or "sse" or "ws" if the server speaks that.' };
    if (pairsOf(node).some(({ value }) => member(value, "command") ?? member(value, "url")))
      return { required: ["command"], hint: 'Put each server directly under "mcpServers".' };
    return { keys, required: ["command"] };
  },
};

function dotted(holds: PathShape["holds"], ...endings: string[]): Shape {
  return path({ holds, dotted: true, ...(endings.length > 0 && { endings }) });
}

const OPTION = object(
  { type: words("string", "number", "boolean", "directory", "file"), title: TEXT, description: TEXT },
  "type",
  "title",
  "description",
);

const PLUGIN_KEYS = {
  ...ABOUT,
  name: NAME,
  displayName: TEXT,
  homepage: URL_TEXT,
  skills: oneOrMany(dotted("skills")),
  agents: oneOrMany(dotted("agents", ".md")),
  commands: { ...oneOrMany(dotted("commands")), object: { rest: object({ source: dotted("commands") }) } },
  hooks: oneOrMany({ ...dotted("hooks", ".json"), ...EVENTS }),
  mcpServers: oneOrMany({
    ...path({ holds: "mcp", dotted: true, endings: [".json", ".mcpb", ".dxt"], urls: true }),
    ...servers(SERVER),
  }),
  lspServers: oneOrMany({ ...dotted("other", ".json"), ...ANY_OBJECT }),
  outputStyles: oneOrMany(dotted("other")),
  dependencies: { array: { ...TEXT, ...ANY_OBJECT } },
  userConfig: { object: { rest: OPTION } },
  defaultEnabled: BOOLEAN,
  ...anyOf("channels engines experimental metadata monitors settings themes types workflows"),
};

const SOURCE: Shape = {
  ...dotted("plugin"),
  ...kinds(
    "source",
    {
      github: { repo: name(/^[\w.-]+\/[\w.-]+$/, 'the form "owner/repo"') },
      url: { url: TEXT },
      "git-subdir": { url: TEXT, path: TEXT },
      npm: { package: TEXT },
      pip: { package: TEXT },
      archive: { url: URL_TEXT },
      command: { command: TEXT },
    },
    { ref: TEXT, sha: name(/^[\da-f]{40}$/, "a whole commit hash of 40 characters") },
  ),
};

const ENTRY: Shape = {
  object: {
    keys: {
      ...PLUGIN_KEYS,
      source: SOURCE,
      category: TEXT,
      tags: TEXTS,
      strict: BOOLEAN,
      ...anyOf("relevance headers headersHelper"),
    },
    required: ["name", "source"],
    isClosed: true,
  },
};

function anyOf(keys: string): Record<string, Shape> {
  return Object.fromEntries(keys.split(" ").map((key) => [key, ANY]));
}

/** As `claude plugin validate` 2.1 judges them. */
export const CLAUDE_CODE: HostFormat = {
  plugin: {
    object: {
      keys: { ...PLUGIN_KEYS, ...anyOf("icon documentationUrl supportUrl privacyPolicyUrl termsOfServiceUrl") },
      required: ["name"],
      isClosed: true,
    },
  },
  marketplace: object(
    {
      name: NAME,
      owner: PERSON,
      description: TEXT,
      version: TEXT,
      metadata: object({ description: TEXT, version: TEXT, pluginRoot: TEXT }),
      plugins: { array: ENTRY },
    },
    "name",
    "owner",
    "plugins",
  ),
  hooksFile: hooksFile(EVENTS),
  mcpFile: mcpFile(SERVER, "mcpServers"),
  events: `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded
    MessageDisplay Notification PermissionDenied PermissionRequest PostCompact PostModelSwitch PostToolBatch PostToolUse
    PostToolUseFailure PreCompact PreModelSwitch PreToolUse SessionEnd SessionStart Setup Stop StopFailure SubagentStart
    SubagentStop TaskCompleted TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate
    WorktreeRemove`.split(/\s+/),
  defaults: { hooks: ["hooks/hooks.json"], mcp: [".mcp.json"] },
  rootVariables: ["CLAUDE_PLUGIN_ROOT"],
};

/** A project's `.claude/settings.json`, of which only the hooks are judged. */
export const CLAUDE_SETTINGS = object({ hooks: EVENTS });
