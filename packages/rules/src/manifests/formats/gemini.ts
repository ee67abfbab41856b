import { type HostFormat, NUMBER, object, oneOrMany, path, TEXT, TEXTS, URL_TEXT } from "../shape.ts";
import { events, group, hooksFile, kinds, name, SERVER_KEYS, SHELL, server, servers } from "./common.ts";

export const GEMINI: HostFormat = {
  plugin: object(
    {
      name: name(/^[a-z\d-]+$/i, 'letters, digits and "-"'),
      version: TEXT,
      description: TEXT,
      contextFileName: oneOrMany(path({ holds: "other" })),
      excludeTools: TEXTS,
      mcpServers: servers(server({ ...SERVER_KEYS, httpUrl: URL_TEXT }, "url", "httpUrl", "tcp")),
      settings: { array: object({ name: TEXT, envVar: TEXT }, "name", "envVar") },
    },
    "name",
    "version",
  ),
  hooksFile: hooksFile(events(group(kinds("type", { command: { command: SHELL } }, { timeout: NUMBER })))),
  events: `AfterAgent AfterModel AfterTool BeforeAgent BeforeModel BeforeTool BeforeToolSelection Notification
    PreCompress SessionEnd SessionStart`.split(/\s+/),
  defaults: { hooks: ["hooks/hooks.json"], mcp: [] },
  rootVariables: ["extensionPath"],
};
