import { anyFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/missing-field",
  severity: "warning",
  summary: "A typed atom has the fields of its kind.",
  explanation:
    "Its summary and core are made from those fields. A field may be a frontmatter key, a body section of that " +
    "name, or inherited through `extends`. In a `.prime` atom that has a description, it is a note.",
  examples: {
    failing: [{ files: anyFile("atoms/canary.md", 'id: "@ops/canary"\nkind: term\ndescription: What a canary is.') }],
    passing: [{ files: termFile() }],
  },
};
