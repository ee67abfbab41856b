import { HOSTS } from "@skillpress/model/hosts/table";
import { nearest } from "@skillpress/model/suggest";
import { geminiFile, hostFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { member, pairsOf, placeOf, quoted } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

const ENTRY_KEYS = ["category", "tags", "strict", "source"];

export const rule: Rule = {
  id: "manifest/unknown-key",
  severity: "warning",
  summary: "A manifest has only keys that its host reads.",
  explanation:
    "A key that looks like a slip is a warning, as is any other for Cursor, whose schema bars them. Claude Code " +
    "passes over other keys, so they are notes; under `claude-code` they are warnings, since its validator warns " +
    "of them and its earlier versions refuse the plugin.",
  examples: {
    failing: [
      { files: pluginFile({ mcp_servers: {} }) },
      { files: pluginFile({ category: "ops" }) },
      { files: geminiFile({ contextFilename: "GEMINI.md" }) },
    ],
    passing: [{ files: marketplaceFile({ category: "ops" }) }, { files: hostFile("codex", { license: "MIT" }) }],
  },
  *checkRepo(repo) {
    for (const { file, node, object, host, topic } of valuesOf(repo)) {
      if (!object?.keys || object.rest || topic) continue;
      const known = Object.keys(object.keys);
      const unused = known.filter((name) => !member(node, name));
      for (const { name, key } of pairsOf(node).filter((pair) => !known.includes(pair.name))) {
        const meant = nearest(name.replace(/[-_]/g, ""), unused, name.length > 4 ? 1 : 0);
        if (!meant && !object.isClosed) continue;
        const otherwise = ENTRY_KEYS.includes(name)
          ? "Move it to the plugin's entry in the marketplace."
          : "Remove it.";
        yield {
          ...placeOf(file, key),
          severity: !meant && host === "claude-code" && !repo.targets.has(host) ? "note" : undefined,
          message: `${HOSTS[host].name} does not read ${quoted(name)} here.`,
          hint: meant ? `Did you mean "${meant}"?` : otherwise,
        };
      }
    }
  },
};
