import type { Artifacts } from "@skillpress/compiler/output";
import type { Location } from "@skillpress/model/diagnostic";
import type { Plugin } from "../source/plugin.ts";
import { HOOKS_FILE, translateHooks } from "../translate/hooks.ts";
import { translateServers } from "../translate/servers.ts";
import { FOLDER_VARIABLE, mapStrings, PLUGIN_ROOT } from "../translate/variables.ts";
import type { Contents } from "./contents.ts";
import type { Job } from "./write-part.ts";

/** The keys of a manifest that are read into a plugin, or that say nothing of it. */
const READ_KEYS =
  /^(?:\$schema|name|version|description|author|homepage|repository|license|keywords|skills|agents|commands|rules|hooks|mcpServers)$/;

export function jsonFile(value: unknown): { content: string } {
  return { content: `${JSON.stringify(value, undefined, 2)}\n` };
}

/** Brings in what hooks, servers and the manifest name. Returns what adds their files to the rest. */
export function configuration(
  plugin: Plugin,
  contents: Contents,
  { source, format, findings }: Job,
): (files: Artifacts) => void {
  const withTools = <Value>(value: Value, at: () => Location): Value =>
    mapStrings(value, (text) =>
      text.replace(FOLDER_VARIABLE, (whole, _braced, _bare, below: string | undefined) => {
        const [, quote = "", path] = /^("?)\/(.+)/.exec(below ?? "") ?? [];
        if (!path || !whole.startsWith(PLUGIN_ROOT)) return whole;
        const place = contents.bringTool(path);
        if (place === undefined)
          findings.add("warning", at(), "missing-file", `${path} is not in the plugin "${plugin.about.name}".`);
        return place === undefined || place === path.replace(/\/$/, "") ? whole : `${PLUGIN_ROOT}${quote}/${place}`;
      }),
    );
  const wanted = plugin.hooks.map((hook) =>
    format.hooks ? { ...hook, handler: withTools(hook.handler, hook.at) } : hook,
  );
  const hooks = translateHooks(wanted, format, findings);
  const servers = translateServers(
    plugin.servers.map((server) => ({ ...server, data: withTools(server.data, server.at) })),
    format,
    findings,
  );

  const own = plugin.manifests.get(format.host);
  const further = Object.entries(own?.data ?? {}).filter(([key]) => format.manifest?.keys?.test(key));
  const kept = mapStrings(Object.fromEntries(further), (text) => {
    const isPath = /^(?:\.\/\S+|[\w./-]+\.(?:svg|png|jpe?g|json))$/.test(text);
    const place = isPath ? contents.bringTool(text) : undefined;
    return place ? `./${place}` : withTools(text, () => (own as NonNullable<typeof own>).at());
  });
  // Another host's manifest is that host's business if this one has its own.
  const [first] = plugin.manifests.values();
  const stated = own ?? first;
  for (const key of Object.keys(stated?.data ?? {})) {
    if (!stated || READ_KEYS.test(key) || key in kept) continue;
    const kind = /tools$/i.test(key) ? "loosened-restriction" : "not-expressible";
    const severity = /tools$|^dependencies$|^userConfig$|Servers$/i.test(key) ? "warning" : "note";
    findings.add(
      severity,
      stated.at(key),
      kind,
      `The manifest for ${findings.host} has no \`${key}\`, so it is left out.`,
    );
  }

  return (files) => {
    if (hooks) files.set(HOOKS_FILE, jsonFile(hooks));
    if (servers && format.servers?.path) files.set(format.servers.path, jsonFile({ mcpServers: servers }));
    const has = { servers, hooks: hooks !== undefined, paths: [...files.keys()], owner: source.marketplace.owner };
    if (format.manifest)
      files.set(
        format.manifest.path,
        jsonFile({ ...(format.manifest.write?.(plugin.about, has) ?? plugin.about), ...kept }),
      );
  };
}
