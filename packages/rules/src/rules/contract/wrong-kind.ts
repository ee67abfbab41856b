import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "contract/wrong-kind",
  severity: "error",
  summary: "Only a method, persona or scope has a contract.",
  explanation:
    "A contract says what must load with a piece of work, and other kinds are the things loaded. A skill counts as " +
    "a method, and an agent as a persona.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\ncontract:\n  must-include: ["@ops/release"]',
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
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\ncontract:\n  must-include: ["@ops/canary"]',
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
