import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/kind-mismatch",
  severity: "error",
  summary: "An edge joins kinds that its verb allows.",
  explanation:
    "Some verbs make sense only between certain kinds: a term, for one, cannot require anything. A kind that was " +
    "inferred never causes this error.",
  examples: {
    failing: [{ files: { ...termFile('requires: ["@ops/release"]'), ...methodFile() } }],
    passing: [{ files: { ...termFile('related: ["@ops/release"]'), ...methodFile() } }],
  },
};
