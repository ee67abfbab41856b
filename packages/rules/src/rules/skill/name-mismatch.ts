import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "skill/name-mismatch",
  severity: "warning",
  severityUnder: { spec: "error" },
  summary: "A skill's `name` is the name of its folder.",
  explanation:
    "The Agent Skills specification requires it. Hosts disagree on which of the two counts, and the skill's id in a " +
    "build is made from the folder. A skill at the root is left alone, since a clone may have any name.",
  examples: {
    failing: [{ files: anyFile("skills/release/SKILL.md", "name: deploy\ndescription: Ships a release.") }],
    passing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: Ships a release.") }],
  },
};
