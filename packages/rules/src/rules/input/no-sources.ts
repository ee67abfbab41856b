import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/no-sources",
  severity: "warning",
  summary: "The root holds something to compile.",
  explanation:
    "With no Markdown, or only drafts and ignored files, the pack is empty. The usual cause is the wrong folder, or " +
    "a pattern in `.gitignore` or `exclude` that is too wide. `skillpress build --left-out` gives the reason for " +
    "each file.",
  examples: {
    failing: [{ files: skillFile("draft: true") }],
    passing: [{ files: skillFile() }],
  },
};
