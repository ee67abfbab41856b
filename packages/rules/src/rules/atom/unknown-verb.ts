import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/unknown-verb",
  severity: "warning",
  summary: "A key that lists ids and looks like a verb is spelt as that verb.",
  explanation:
    "A misspelt verb is taken for an ordinary field, so its edges are lost. Only keys within two letters of a verb, " +
    "whose value holds an id, are reported.",
  examples: {
    failing: [{ files: { ...methodFile('requries: ["@ops/canary"]'), ...termFile() } }],
    passing: [{ files: { ...methodFile('requires: ["@ops/canary"]'), ...termFile() } }],
  },
};
