import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/byte-order-mark",
  severity: "warning",
  summary: "A Markdown file has no byte order mark.",
  explanation:
    "Some editors put an invisible mark before the first `---`. Skillpress reads past it, but a host that expects " +
    "`---` as the first bytes finds no frontmatter.",
  examples: {
    failing: [{ files: { "skills/deploy/SKILL.md": "\ufeff---\nname: deploy\ndescription: Ships a release.\n---\n" } }],
    passing: [{ files: { "skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a release.\n---\n" } }],
  },
};
