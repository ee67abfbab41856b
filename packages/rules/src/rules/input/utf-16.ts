import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/utf-16",
  severity: "warning",
  summary: "A Markdown file is UTF-8, not UTF-16.",
  explanation:
    "Windows PowerShell 5 writes UTF-16 when output is redirected. Skillpress reads such a file, but a host that " +
    "expects UTF-8 finds no frontmatter.",
  examples: {
    failing: [
      {
        files: {
          "skills/deploy/SKILL.md": Buffer.from(
            "\ufeff---\nname: deploy\ndescription: Ships a release.\n---\n",
            "utf16le",
          ),
        },
      },
    ],
    passing: [{ files: { "skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a release.\n---\n" } }],
  },
};
