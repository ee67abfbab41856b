import { listWords } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import { marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member, placeOf } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import type { Rule } from "../../rule.ts";

const PARTS = ["skills", "agents", "commands", "hooks", "outputStyles", "themes"];

export const rule: Rule = {
  id: "manifest/conflicting-entry",
  severity: "error",
  summary: "A marketplace entry with `strict: false` lists no parts if the plugin has a manifest.",
  explanation: "Claude Code does not load such a plugin, and says that it has conflicting manifests.",
  examples: {
    failing: [
      {
        files: { ...marketplaceFile({ strict: false, skills: ["./skills/deploy"] }), ...pluginFile(), ...skillFile() },
      },
    ],
    passing: [
      { files: { ...marketplaceFile({ strict: false, skills: ["./skills/deploy"] }), ...skillFile() } },
      { files: { ...marketplaceFile({ strict: false }), ...pluginFile() } },
    ],
  },
  *checkRepo({ corpus }) {
    for (const { marketplace, node, plugin } of manifestsOf(corpus).entries) {
      const strict = member(node, "strict");
      const parts = PARTS.filter((key) => member(node, key));
      if (marketplace.host !== "claude-code" || !plugin || strict?.value !== false || parts.length === 0) continue;
      yield {
        ...placeOf(marketplace.file, strict),
        message: `The entry lists ${listWords(parts, "and")} with "strict": false, but the plugin has ${plugin.path} too.`,
        hint: 'Remove "strict", so that the entry adds to the manifest.',
      };
    }
  },
};
