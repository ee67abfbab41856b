import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/unresolved-id",
  severity: "error",
  summary: "An id in one of the repo's own scopes names an atom.",
  explanation:
    "Otherwise an agent would be sent to load something that is not there. The usual cause is a typing slip or a " +
    "renamed atom, and the hint names the nearest id.",
  examples: {
    failing: [{ files: { ...methodFile('requires: ["@ops/canery"]'), ...termFile() } }],
    passing: [{ files: { ...methodFile('requires: ["@ops/canary"]'), ...termFile() } }],
  },
};
