import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/duplicate-key",
  severity: "warning",
  summary: "Each key is given once.",
  explanation:
    "YAML forbids a repeated key, and a strict host refuses the file even when the values agree. When they differ, " +
    "it is `frontmatter/invalid-yaml`.",
  examples: {
    failing: [{ files: skillFile("license: MIT\nlicense: MIT") }],
    passing: [{ files: skillFile("license: MIT") }],
  },
};
