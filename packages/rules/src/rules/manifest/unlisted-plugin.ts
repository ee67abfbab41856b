import { baseName, folderOf } from "@skillpress/compiler/repo";
import { groupBy } from "@skillpress/model/collections";
import { marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member, type Node, placeOf, textAt } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import { dottedPath } from "../../manifests/paths.ts";
import type { Rule } from "../../rule.ts";

const OPS = { ...marketplaceFile({ source: "./plugins/ops" }), ...pluginFile({}, "plugins/ops/") };

export const rule: Rule = {
  id: "manifest/unlisted-plugin",
  severity: "warning",
  summary: "A marketplace lists each of its host's plugins that lies beside those that it lists.",
  explanation:
    "Nobody can install one that it leaves out. Plugins elsewhere in the repo are left alone, and so are " +
    "folders that start with `_` or `.`.",
  examples: {
    failing: [{ files: { ...OPS, ...pluginFile({ name: "docs" }, "plugins/docs/") } }],
    passing: [{ files: OPS }, { files: { ...OPS, ...pluginFile({ name: "docs" }, "examples/docs/") } }],
  },
  *checkRepo({ corpus }) {
    const { manifests, entries } = manifestsOf(corpus);
    for (const [marketplace, own] of groupBy(entries, (entry) => entry.marketplace)) {
      const folders = new Set(own.flatMap(({ folder }) => (folder === marketplace.folder ? [] : (folder ?? []))));
      const homes = new Set([...folders].map(folderOf));
      // An entry may fetch the plugin from where it is published.
      const names = new Set(own.map(({ node }) => textAt(node, "name")));
      for (const { host, kind, folder, file } of manifests) {
        if (host !== marketplace.host || kind !== "plugin" || !file.root || folder === marketplace.folder) continue;
        if (
          folders.has(folder) ||
          !homes.has(folderOf(folder)) ||
          /^[_.]/.test(baseName(folder)) ||
          names.has(textAt(file.root, "name"))
        )
          continue;
        yield {
          ...placeOf(marketplace.file, member(marketplace.file.root, "plugins") as Node),
          message: `The plugin in ${folder} is not listed, so it cannot be installed from here.`,
          hint: `Add an entry whose source is "${dottedPath(marketplace.folder, folder)}".`,
        };
      }
    }
  },
};
