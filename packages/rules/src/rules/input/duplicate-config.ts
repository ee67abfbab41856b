import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/duplicate-config",
  severity: "warning",
  summary: "There is one configuration file.",
  explanation:
    "When both `skillpress.yaml` and `skillpress.yml` exist, only the first is read, and edits to the other have no " +
    "effect.",
  examples: {
    failing: [{ files: { "skillpress.yaml": "name: ops\n", "skillpress.yml": "version: 1.2.0\n" } }],
    passing: [{ files: { "skillpress.yaml": "name: ops\nversion: 1.2.0\n" } }],
  },
};
