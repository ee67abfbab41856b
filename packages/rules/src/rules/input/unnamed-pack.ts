import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/unnamed-pack",
  severity: "note",
  summary: "The pack has a name of its own.",
  explanation:
    "Ids start with the pack's name. Without one in `skillpress.yaml`, `pack.yaml`, `.claude-plugin/plugin.json` or " +
    "`package.json`, it comes from the folder, so a clone under another name has other ids.",
  examples: {
    failing: [{ files: skillFile() }],
    passing: [{ files: { ...skillFile(), "skillpress.yaml": "name: ops\n" } }],
  },
};
