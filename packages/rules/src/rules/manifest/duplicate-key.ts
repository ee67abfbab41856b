import { groupBy } from "@skillpress/model/collections";
import { pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { pairsOf, placeOf, quoted } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/duplicate-key",
  severity: "warning",
  summary: "No key is given twice in one object.",
  explanation: "Only the last counts, so the first list of hooks under an event that is named twice never runs.",
  examples: {
    failing: [{ files: { ".claude-plugin/plugin.json": '{"name": "ops", "version": "1.0.0", "version": "1.1.0"}\n' } }],
    passing: [{ files: pluginFile({ author: { name: "Ada" } }) }],
  },
  *checkRepo(repo) {
    for (const { file, node } of valuesOf(repo)) {
      for (const [name, pairs] of groupBy(pairsOf(node), (pair) => pair.name)) {
        for (const { key } of pairs.slice(0, -1))
          yield {
            ...placeOf(file, key),
            message: `${quoted(name)} is given again further on, so this one is lost.`,
            hint: "Merge the two, or remove one.",
          };
      }
    }
  },
};
