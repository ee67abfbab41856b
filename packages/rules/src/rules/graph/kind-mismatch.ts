import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/kind-mismatch",
  severity: "error",
  summary: "An edge joins kinds that its verb allows.",
  explanation:
    "Some verbs make sense only between certain kinds: a term, for one, cannot require anything. A kind that was " +
    "inferred never causes this error.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\nrequires: ["@ops/release"]',
          ),
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]',
          ),
        },
      },
    ],
    passing: [
      {
        files: {
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\nrelated: ["@ops/release"]',
          ),
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]',
          ),
        },
      },
    ],
  },
};
