import { geminiFile, hostFile, jsonFile, pluginFile, serverFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { faultsOfTopic } from "../../manifests/shape-faults.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "mcp/invalid-server",
  severity: "error",
  summary: "An MCP server has the keys and types that its host needs.",
  explanation:
    "A host drops a server that it cannot read. Each needs a `command` or a `url`, and Claude Code needs a " +
    "`type` beside a `url`. It is a warning for other hosts.",
  examples: {
    failing: [
      { files: { ...pluginFile(), ...serverFile({ url: "https://example.com/mcp" }) } },
      {
        files: { ...pluginFile(), ...serverFile({ command: "db", env: { PORT: 5432 } }) },
        fixed: serverFile({ command: "db", env: { PORT: "5432" } }),
      },
      { files: { ...pluginFile(), ...jsonFile(".mcp.json", { servers: { db: { command: "db" } } }) } },
      { files: pluginFile({ mcpServers: { db: { type: "local", command: "db" } } }) },
      { files: geminiFile({ mcpServers: { db: { args: [] } } }) },
    ],
    passing: [
      { files: { ...pluginFile(), ...serverFile({ type: "http", url: "https://example.com/mcp" }) } },
      { files: { ...pluginFile(), ...jsonFile(".mcp.json", { db: { type: "sse", url: `\${DB_URL}` } }) } },
      { files: { ...hostFile("codex"), ...serverFile({ url: "https://example.com/mcp" }) } },
      { files: geminiFile({ mcpServers: { db: { httpUrl: "https://example.com/mcp" } } }) },
    ],
  },
  checkRepo: (repo) => faultsOfTopic(valuesOf(repo), "mcp"),
};
