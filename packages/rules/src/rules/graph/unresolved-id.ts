import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/unresolved-id",
  severity: "error",
  summary: "An id in one of the repo's own scopes names an atom.",
  explanation:
    "Otherwise an agent would be sent to load something that is not there. The usual cause is a typing slip or a " +
    "renamed atom, and the hint names the nearest id.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrequires: ["@ops/canery"]',
          ),
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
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
