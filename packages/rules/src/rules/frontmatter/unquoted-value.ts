import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/unquoted-value",
  severity: "warning",
  summary: "A value that YAML would misread is in quotes.",
  explanation:
    "A plain value cannot hold a colon and a space, or start with a character such as `@` or a backtick. Skillpress " +
    "reads it as typed, but a host with a strict parser skips the file.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: Use when: a release is due.") }],
    passing: [{ files: anyFile("skills/deploy/SKILL.md", 'name: deploy\ndescription: "Use when: a release is due."') }],
  },
};
