import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/invalid-clause",
  severity: "error",
  summary: "A contract has only well-formed `must-include`, `must-avoid` and `conditionally-required` clauses.",
  explanation:
    "A clause that cannot be read would promise nothing. The first two list targets; each condition has a `when` of " +
    "the form `key:value`, and an `include`.",
  examples: {
    failing: [{ files: { ...skillFile("contract:\n  must-includ: [lint]"), ...skillFile("", "Lint it.", "lint") } }],
    passing: [{ files: { ...skillFile("contract:\n  must-include: [lint]"), ...skillFile("", "Lint it.", "lint") } }],
  },
};
