import { posix } from "node:path";
import type { Corpus } from "@skillpress/compiler/repo";
import { uniqueBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { FORMATS } from "../hosts/list.ts";
import { PLUGIN_ROOT } from "../translate/variables.ts";
import { claudeTools } from "./access.ts";
import { type Json, objectIn, objectsIn, readJson, stringsOf } from "./json-file.ts";
import type { Hook, Server } from "./plugin.ts";

const ROOT_VARIABLE = /\$\{(?:(?:CLAUDE_|CURSOR_)?PLUGIN_ROOT|extensionPath)\}|\$(?:CLAUDE_|CURSOR_)?PLUGIN_ROOT\b/g;

export function readHooks(corpus: Corpus, folder: string, stated: Json[], diagnostics: Diagnostic[]): Hook[] {
  return configurations(corpus, folder, stated, "hooks", ["hooks/hooks.json"], diagnostics).flatMap((events) => {
    const written = Object.keys(events.data);
    // The host whose names fit the most events; Claude Code, which is first, if there is a tie.
    const fit = (names: Record<string, string> = {}): number =>
      written.filter((event) => Object.values(names).includes(event)).length;
    const [format] = FORMATS.toSorted((a, b) => fit(b.hooks?.events) - fit(a.hooks?.events));
    const { host = "claude-code", hooks } = format ?? {};
    return written.flatMap((name) => {
      const event = Object.entries(hooks?.events ?? {}).find(([, theirs]) => theirs === name)?.[0] ?? name;
      return objectsIn(events, name).flatMap((group) =>
        ("hooks" in group.data ? objectsIn(group, "hooks") : [group]).map(({ data, at }): Hook => {
          const { matcher: _, ...handler } = withClaudeRoot({ type: "command", ...data });
          if (typeof handler.timeout === "number") handler.timeout /= hooks?.perSecond ?? 1;
          // Cursor runs a hook in its plugin's folder.
          if (host === "cursor" && typeof handler.command === "string")
            handler.command = handler.command.replace(/(?<=^|\s)\.\//g, () => `${PLUGIN_ROOT}/`);
          const [matcher] = stringsOf(group.data.matcher);
          const inClaude = (tool: string): string => (host === "claude-code" ? tool : claudeTools(tool).join("|"));
          return {
            event,
            matcher: event.includes("ToolUse") ? matcher?.split("|").map(inClaude).join("|") : matcher,
            handler,
            writtenFor: host,
            at: (key) => (key === "event" ? events.at(name) : key === "matcher" ? group.at(key) : at(key ?? "command")),
          };
        }),
      );
    });
  });
}

export function readServers(corpus: Corpus, folder: string, stated: Json[], diagnostics: Diagnostic[]): Server[] {
  const found = configurations(corpus, folder, stated, "mcpServers", [".mcp.json", "mcp.json"], diagnostics);
  const servers = found.flatMap((json) =>
    Object.keys(json.data).flatMap((name) => {
      const server = objectIn(json, name);
      if (!server) return [];
      const { httpUrl, ...data } = withClaudeRoot(server.data);
      const url = data.url ?? httpUrl;
      return { name, at: server.at, data: url ? { type: "http", ...data, url } : data };
    }),
  );
  return uniqueBy(servers, ({ name }) => name);
}

/** From the usual files, and from the first manifest that has the key: the others would repeat it for other hosts. */
function configurations(
  corpus: Corpus,
  folder: string,
  stated: Json[],
  key: string,
  usual: string[],
  diagnostics: Diagnostic[],
): Json[] {
  const [first] = stated;
  const hasUsual = usual.some((path) => corpus.has(posix.join(folder, path)));
  const manifest = (hasUsual && first ? [first] : stated).find(({ data }) => data[key]);
  const named = stringsOf(manifest?.data[key]).map((path) => posix.join(folder, path));
  for (const path of named.filter((path) => !corpus.has(path))) {
    const message = `${path} is not in the repo, so no package has what it configures.`;
    const finding = { rule: "package/missing-file", message, hint: "Correct the path, or remove the key." };
    if (manifest) diagnostics.push(diagnostic("warning", manifest.at(key), finding));
  }
  const paths = new Set([...usual.map((path) => posix.join(folder, path)), ...named]);
  const files = [...paths].flatMap((path) => readJson(corpus, path, "error", diagnostics) ?? []);
  return [...files, ...(manifest ? objectsIn(manifest, key) : [])].map((json) => objectIn(json, key) ?? json);
}

function withClaudeRoot(data: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(
    JSON.stringify(data)
      .replace(ROOT_VARIABLE, () => PLUGIN_ROOT)
      .replaceAll(`\${/}`, "/"),
  );
}
