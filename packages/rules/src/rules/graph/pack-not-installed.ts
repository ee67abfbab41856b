import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/pack-not-installed",
  severity: "warning",
  summary: "An id in another scope belongs to a pack that is installed.",
  explanation:
    "The edge is kept, but its target cannot be checked or loaded until that pack is there. A misspelt scope looks " +
    "the same, so the hint names a near one.",
  examples: {
    failing: [{ files: { ...methodFile('requires: ["@platform/canary"]'), ...termFile() } }],
    passing: [{ files: { ...methodFile('requires: ["@ops/canary"]'), ...termFile() } }],
  },
};
