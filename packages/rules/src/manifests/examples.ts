/** Builders for the manifests in rules' examples. */

type Files = Record<string, string>;

/** `${CLAUDE_PLUGIN_ROOT}`, which is no placeholder of JavaScript's. */
export const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

/** On one line, spaced as people write it, so that a fix's result can be built in the same way. */
export function jsonFile(path: string, data: object): Files {
  const text = JSON.stringify(data, null, 1)
    .replace(/\[\n */g, "[")
    .replace(/\n *\]/g, "]")
    .replace(/\n */g, " ");
  return { [path]: `${text}\n` };
}

export function pluginFile(keys: object = {}, folder = ""): Files {
  return jsonFile(`${folder}.claude-plugin/plugin.json`, { name: "ops", ...keys });
}

export function hostFile(host: "codex" | "cursor", keys: object = {}): Files {
  return jsonFile(`.${host}-plugin/plugin.json`, { name: "ops", ...keys });
}

export function geminiFile(keys: object = {}): Files {
  return jsonFile("gemini-extension.json", { name: "ops", version: "1.0.0", ...keys });
}

export function marketplaceFile(...entries: object[]): Files {
  const plugins = entries.map((entry) => ({ name: "ops", source: "./", ...entry }));
  return jsonFile(".claude-plugin/marketplace.json", { name: "tools", owner: { name: "Ada" }, plugins });
}

export function eventsFile(hooks: object): Files {
  return jsonFile("hooks/hooks.json", { hooks });
}

export function hookFile(command: string, keys: object = {}, event = "SessionStart"): Files {
  return eventsFile({ [event]: [{ hooks: [{ type: "command", command, ...keys }] }] });
}

export function serverFile(server: object): Files {
  return jsonFile(".mcp.json", { mcpServers: { db: server } });
}
