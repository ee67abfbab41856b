import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/lookalike-character",
  severity: "warning",
  summary: "Frontmatter is punctuated with plain characters.",
  explanation:
    "Word processors and web pages bring curly quotes, long dashes, no-break spaces and invisible characters. " +
    "Skillpress reads them as the characters that they stand for. Hosts do not, and lose a key or the whole block.",
  examples: {
    failing: [{ files: { "skills/deploy/SKILL.md": "---\nname: “deploy”\ndescription: Ships a release.\n---\n" } }],
    passing: [{ files: { "skills/deploy/SKILL.md": '---\nname: "deploy"\ndescription: Ships a release.\n---\n' } }],
  },
};
