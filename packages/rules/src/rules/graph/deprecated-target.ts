import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/deprecated-target",
  severity: "warning",
  summary: "No declared edge or contract brings in a deprecated atom.",
  explanation:
    "Agents would go on being sent to guidance that its author has withdrawn. Plain links and `must-avoid` are left " +
    "alone.",
  examples: {
    failing: [{ files: { ...methodFile('requires: ["@ops/canary"]'), ...termFile("status: deprecated") } }],
    passing: [{ files: { ...methodFile('requires: ["@ops/canary"]'), ...termFile() } }],
  },
};
