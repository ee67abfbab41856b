import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/pack-not-installed",
  severity: "warning",
  summary: "An id in another scope belongs to a pack that is installed.",
  explanation:
    "The edge is kept, but its target cannot be checked or loaded until that pack is there. A misspelt scope looks " +
    "the same, so the hint names a near one.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrequires: ["@platform/canary"]',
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
