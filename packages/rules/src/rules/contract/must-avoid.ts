import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/must-avoid",
  severity: "error",
  summary: "Nothing that an atom loads is something that it, or another part of its closure, must avoid.",
  explanation:
    "No selection could honour such a contract. The message gives the chain that brings in each side. A clash that " +
    "needs two conditions at once is a warning.",
  examples: {
    failing: [
      {
        files: {
          ...skillFile("requires: [lint]\ncontract:\n  must-avoid: [hotfix]"),
          ...skillFile("requires: [hotfix]", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
    passing: [
      {
        files: {
          ...skillFile("requires: [lint]\ncontract:\n  must-avoid: [hotfix]"),
          ...skillFile("", "Lint it.", "lint"),
          ...skillFile("", "Skip the checks.", "hotfix"),
        },
      },
    ],
  },
};
