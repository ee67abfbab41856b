import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/duplicate-id",
  severity: "error",
  summary: "No two atoms declare the same id.",
  explanation:
    "A reference could mean either. Ids that differ only in letter case clash too, since they would share a folder " +
    "on macOS and Windows.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
          ),
          ...anyFile(
            "atoms/pilot.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a pilot is.\ndefinition: A trial with one team.',
          ),
        },
      },
    ],
    passing: [
      {
        files: {
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
          ),
          ...anyFile(
            "atoms/pilot.md",
            'id: "@ops/pilot"\nkind: term\ndescription: What a pilot is.\ndefinition: A trial with one team.',
          ),
        },
      },
    ],
  },
};
