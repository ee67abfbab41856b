import type { Server } from "../source/plugin.ts";
import type { Findings } from "./findings.ts";
import type { PackageFormat } from "./format.ts";
import { mapStrings, PLUGIN_ROOT } from "./variables.ts";

const COMMON = ["type", "command", "args", "env", "cwd", "url", "headers"];
/** Without these, a server offers tools that the author took away. */
const RESTRICTIONS = /tools$/i;

/** The MCP servers by name, in the host's terms, or nothing if there are none. */
export function translateServers(servers: Server[], format: PackageFormat, findings: Findings): object | undefined {
  const entries = servers.map((server) => {
    if (format.readsClaudeSyntax) return [server.name, server.data];
    const kept = Object.entries(server.data).filter(([key]) => {
      const isKnown = COMMON.includes(key) || format.servers?.keys?.includes(key);
      const message = `${findings.host} has no \`${key}\` for an MCP server, so it is left out.`;
      if (!isKnown)
        findings.add(
          "warning",
          server.at(key),
          RESTRICTIONS.test(key) ? "loosened-restriction" : "not-expressible",
          message,
        );
      return isKnown;
    });
    const data = mapStrings(Object.fromEntries(kept), (text) =>
      text.replaceAll(PLUGIN_ROOT, () => format.root?.servers ?? PLUGIN_ROOT),
    );
    return [server.name, format.servers?.write?.({ ...server, data }, findings) ?? data];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
