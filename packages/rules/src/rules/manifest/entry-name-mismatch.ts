import { marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member, placeOf, quoted, textAt } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/entry-name-mismatch",
  severity: "warning",
  summary: "A marketplace calls a plugin what its own manifest does.",
  explanation: "People install it by the entry's name, and then call its skills by the manifest's.",
  examples: {
    failing: [{ files: { ...marketplaceFile({ name: "operations" }), ...pluginFile() } }],
    passing: [
      { files: { ...marketplaceFile({}), ...pluginFile() } },
      { files: { ...marketplaceFile({}, { name: "ops-lite" }), ...pluginFile() } },
    ],
  },
  *checkRepo({ corpus }) {
    const { entries } = manifestsOf(corpus);
    for (const { marketplace, node, plugin } of entries) {
      const [name, own] = [member(node, "name"), textAt(plugin?.file.root, "name")];
      if (name?.type !== "string" || !plugin || !own) continue;
      // A plugin may be listed again, under a former name or with fewer parts.
      if (entries.some((other) => other.plugin === plugin && textAt(other.node, "name") === own)) continue;
      yield {
        ...placeOf(marketplace.file, name),
        message: `The entry is named ${quoted(name.value)}, but ${plugin.path} says ${quoted(own)}.`,
        hint: "Make them the same.",
      };
    }
  },
};
