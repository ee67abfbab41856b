import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/invalid-value",
  severity: "warning",
  summary: "An atom's `kind`, `status`, `quality` and `confidence` have allowed values.",
  explanation:
    "`status` is `active`, `experimental` or `deprecated`; `quality` is a number from 0 to 5; a fact's `confidence` " +
    "is from 0 to 1. A mistyped status does not mark the atom as deprecated.",
  examples: {
    failing: [
      {
        files: anyFile(
          "atoms/canary.md",
          'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\nstatus: retired',
        ),
      },
    ],
    passing: [
      {
        files: anyFile(
          "atoms/canary.md",
          'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.\nstatus: deprecated',
        ),
      },
    ],
  },
};
