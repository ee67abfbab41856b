import { marketplaceFile } from "../../manifests/examples.ts";
import { member, placeOf, quoted } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/duplicate-plugin",
  severity: "error",
  summary: "No two entries of a marketplace have the same name.",
  explanation: "A plugin is installed by its name, so only one of them could be.",
  examples: {
    failing: [{ files: marketplaceFile({}, {}) }],
    passing: [{ files: marketplaceFile({}, { name: "docs" }) }],
  },
  *checkRepo({ corpus }) {
    const seen = new Set<string>();
    for (const { marketplace, node } of manifestsOf(corpus).entries) {
      const name = member(node, "name");
      if (name?.type !== "string") continue;
      const key = `${marketplace.path} ${name.value}`;
      if (seen.has(key))
        yield {
          ...placeOf(marketplace.file, name),
          message: `An earlier entry is named ${quoted(name.value)} too.`,
          hint: "Rename or remove one.",
        };
      seen.add(key);
    }
  },
};
