import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/cycle",
  severity: "error",
  summary: "`requires`, `extends` and `specializes` form no cycle.",
  explanation:
    "A cycle leaves no order to load or inherit in. The message gives the shortest way round. Atoms that only point " +
    "readers at each other should use `related`.",
  examples: {
    failing: [{ files: { ...skillFile("requires: [lint]"), ...skillFile("requires: [deploy]", "Lint it.", "lint") } }],
    passing: [{ files: { ...skillFile("requires: [lint]"), ...skillFile("related: [deploy]", "Lint it.", "lint") } }],
  },
};
