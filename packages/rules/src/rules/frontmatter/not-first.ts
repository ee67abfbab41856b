import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/not-first",
  severity: "warning",
  summary: "Frontmatter starts on line 1.",
  explanation:
    "Skillpress reads frontmatter that follows a blank line, a comment or a fence. Hosts look only at the very " +
    "start of the file, and take the rest for text.",
  examples: {
    failing: [{ files: { "skills/deploy/SKILL.md": "\n---\nname: deploy\ndescription: Ships a release.\n---\n" } }],
    passing: [{ files: { "skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a release.\n---\n" } }],
  },
};
