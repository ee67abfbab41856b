import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/missing-skill",
  severity: "warning",
  summary: "A skill's name in an edge, or in an agent's `skills`, names a skill of the repo.",
  explanation:
    "Otherwise the reference is dropped. It is only a warning, since the skill may be installed from elsewhere.",
  examples: {
    failing: [{ files: skillFile("requires: [lint]") }],
    passing: [{ files: { ...skillFile("requires: [lint]"), ...skillFile("", "Lint it.", "lint") } }],
  },
};
