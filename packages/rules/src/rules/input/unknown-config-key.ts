import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/unknown-config-key",
  severity: "error",
  summary: "`skillpress.yaml` has only known keys.",
  explanation:
    "A misspelt key would otherwise do nothing, in silence. The hint names the nearest key, or the group that it " +
    "belongs under.",
  examples: {
    failing: [{ files: { ...skillFile(), "skillpress.yaml": "exlude: [drafts/]\n" } }],
    passing: [{ files: { ...skillFile(), "skillpress.yaml": "exclude: [drafts/]\n" } }],
  },
};
