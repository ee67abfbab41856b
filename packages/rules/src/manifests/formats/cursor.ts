import { textAt } from "../json-file.ts";
import {
  ANY_OBJECT,
  type HostFormat,
  NUMBER,
  object,
  oneOrMany,
  type PathShape,
  path,
  type Shape,
  TEXT,
  TEXTS,
  words,
} from "../shape.ts";
import { ABOUT, events, hooksFile, inlineHooks, mcpFile, name, PERSON, SERVER_KEYS, SHELL, server } from "./common.ts";

const NAME = name(/^[a-z\d](?:[a-z\d.-]*[a-z\d])?$/, 'lower-case letters and digits, with "." or "-" between them');
const EVENTS = events((node) => ({
  keys: { type: words("command", "prompt"), command: SHELL, prompt: TEXT, timeout: NUMBER },
  required: [textAt(node, "type") === "prompt" ? "prompt" : "command"],
  hint: 'Write each hook directly in the list of its event: {"command": "…"}.',
}));
const MCP = mcpFile(server(SERVER_KEYS, "url"), "mcpServers");

function globs(holds: PathShape["holds"]): Shape {
  return oneOrMany(path({ holds, globs: true }));
}

const ENTRY = object(
  { name: NAME, description: TEXT, source: { ...path({ holds: "plugin", urls: true }), ...ANY_OBJECT } },
  "name",
  "source",
);

/** After the schemas that Cursor publishes. */
export const CURSOR: HostFormat = {
  plugin: {
    object: {
      keys: {
        ...ABOUT,
        name: NAME,
        displayName: TEXT,
        publisher: TEXT,
        category: TEXT,
        tags: TEXTS,
        logo: path({ holds: "other", urls: true }),
        skills: globs("skills"),
        agents: globs("agents"),
        commands: globs("commands"),
        rules: globs("other"),
        hooks: { ...path({ holds: "hooks" }), ...inlineHooks(EVENTS) },
        mcpServers: oneOrMany({ ...path({ holds: "mcp" }), ...MCP }),
        variables: ANY_OBJECT,
        minClientVersions: ANY_OBJECT,
      },
      required: ["name"],
      isClosed: true,
    },
  },
  marketplace: object(
    { name: TEXT, owner: PERSON, metadata: ANY_OBJECT, plugins: { array: ENTRY } },
    "name",
    "plugins",
  ),
  hooksFile: hooksFile(EVENTS, { version: NUMBER }),
  mcpFile: MCP,
  events: `afterAgentResponse afterAgentThought afterFileEdit afterMCPExecution afterShellExecution afterTabFileEdit
    beforeMCPExecution beforeReadFile beforeShellExecution beforeSubmitPrompt beforeTabFileRead postToolUse
    postToolUseFailure preCompact preToolUse sessionEnd sessionStart stop subagentStart subagentStop
    workspaceOpen`.split(/\s+/),
  defaults: { hooks: ["hooks/hooks.json"], mcp: ["mcp.json"] },
  rootVariables: ["CURSOR_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
};
