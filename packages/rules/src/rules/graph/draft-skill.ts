import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/draft-skill",
  severity: "warning",
  summary: "No edge leads to a draft.",
  explanation: "A skill with `draft: true` is not in the pack, so the edge is dropped and its source loads without it.",
  examples: {
    failing: [{ files: { ...skillFile("requires: [lint]"), ...skillFile("draft: true", "Lint it.", "lint") } }],
    passing: [{ files: { ...skillFile("requires: [lint]"), ...skillFile("", "Lint it.", "lint") } }],
  },
};
