import { termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/invalid-value",
  severity: "warning",
  summary: "An atom's `kind`, `status`, `quality` and `confidence` have allowed values.",
  explanation:
    "`status` is `active`, `experimental` or `deprecated`; `quality` is a number from 0 to 5; a fact's `confidence` " +
    "is from 0 to 1. A mistyped status does not mark the atom as deprecated.",
  examples: {
    failing: [{ files: termFile("status: retired") }],
    passing: [{ files: termFile("status: deprecated") }],
  },
};
