import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/compatible-conflict",
  severity: "error",
  summary: "No two atoms are declared both compatible and in conflict.",
  explanation: "One of the two declarations is wrong. It does not matter which atom makes which.",
  examples: {
    failing: [
      { files: { ...skillFile("compatible: [lint]"), ...skillFile("conflicts: [deploy]", "Lint it.", "lint") } },
    ],
    passing: [{ files: { ...skillFile("compatible: [lint]"), ...skillFile("", "Lint it.", "lint") } }],
  },
};
