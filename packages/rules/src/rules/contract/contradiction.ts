import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/contradiction",
  severity: "error",
  summary: "No atom loads two atoms that contradict each other.",
  explanation:
    "An agent would be given opposing claims, with nothing to choose between them. The message gives the chain that " +
    "brings in each side. A clash that needs two conditions at once is a warning.",
  examples: {
    failing: [
      {
        files: {
          ...skillFile("requires: [lint, hotfix]"),
          ...skillFile("contradicts: [hotfix]", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
    passing: [
      {
        files: {
          ...skillFile("requires: [lint]"),
          ...skillFile("contradicts: [hotfix]", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
  },
};
