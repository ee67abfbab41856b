import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/comment-in-value",
  severity: "warning",
  summary: "No value is cut short by a `#`.",
  explanation:
    "After a space, `#` starts a YAML comment, so hosts drop the rest of the line without a word. Put the whole " +
    "value in quotes.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: Ships PR #12 and its follow-ups.") },
    ],
    passing: [
      { files: anyFile("skills/deploy/SKILL.md", 'name: deploy\ndescription: "Ships PR #12 and its follow-ups."') },
    ],
  },
};
