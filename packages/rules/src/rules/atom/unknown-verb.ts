import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/unknown-verb",
  severity: "warning",
  summary: "A key that lists ids and looks like a verb is spelt as that verb.",
  explanation:
    "A misspelt verb is taken for an ordinary field, so its edges are lost. Only keys within two letters of a verb, " +
    "whose value holds an id, are reported.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrequries: ["@ops/canary"]',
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
