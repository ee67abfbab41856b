import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/deprecated-target",
  severity: "warning",
  summary: "No declared edge or contract brings in a deprecated atom.",
  explanation:
    "Agents would go on being sent to guidance that its author has withdrawn. Plain links and `must-avoid` are left " +
    "alone.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrequires: ["@ops/canary"]',
          ),
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\nstatus: deprecated',
          ),
        },
      },
    ],
    passing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrequires: ["@ops/canary"]',
          ),
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
          ),
        },
      },
    ],
  },
};
