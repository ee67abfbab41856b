import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/unclosed",
  severity: "error",
  summary: "Frontmatter ends with a line that holds only `---`.",
  explanation:
    "Without that line nothing tells the keys from the body, and hosts read no name or description. It is an error " +
    "in a skill, agent or typed atom. Elsewhere it is a warning, and the block is kept as text.",
  examples: {
    failing: [
      { files: { "skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a release.\n\nShip it.\n" } },
    ],
    passing: [
      { files: { "skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a release.\n---\n\nShip it.\n" } },
    ],
  },
};
