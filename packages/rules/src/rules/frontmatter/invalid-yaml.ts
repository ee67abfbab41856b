import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/invalid-yaml",
  severity: "error",
  summary: "Frontmatter is a YAML mapping that can be read.",
  explanation:
    "An open quote or bracket, a wrong indent, or one key with two values leaves no safe reading. It is an error in " +
    "a skill, agent or typed atom. Elsewhere it is a warning, and the block is kept as text.",
  examples: {
    failing: [{ files: skillFile("tags: [release, ci") }],
    passing: [{ files: skillFile("tags: [release, ci]") }],
  },
};
