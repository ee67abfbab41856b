import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/conflict",
  severity: "error",
  summary: "No atom loads two atoms that conflict.",
  explanation:
    "Atoms joined by `conflicts` never load together, so one that needs both can never be loaded. The message gives " +
    "the chain that brings in each side. A clash that needs two conditions at once is a warning.",
  examples: {
    failing: [
      {
        files: {
          ...skillFile("requires: [lint, hotfix]"),
          ...skillFile("conflicts: [hotfix]", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
    passing: [
      {
        files: {
          ...skillFile("requires: [lint]"),
          ...skillFile("conflicts: [hotfix]", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
  },
};
