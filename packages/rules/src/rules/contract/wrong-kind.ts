import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/wrong-kind",
  severity: "error",
  summary: "Only a method, persona or scope has a contract.",
  explanation:
    "A contract says what must load with a piece of work, and other kinds are the things loaded. A skill counts as " +
    "a method, and an agent as a persona.",
  examples: {
    failing: [{ files: { ...termFile('contract:\n  must-include: ["@ops/release"]'), ...methodFile() } }],
    passing: [{ files: { ...methodFile('contract:\n  must-include: ["@ops/canary"]'), ...termFile() } }],
  },
};
