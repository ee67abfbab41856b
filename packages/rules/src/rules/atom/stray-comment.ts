import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/stray-comment",
  severity: "warning",
  summary: "An atom comment stands directly under a heading.",
  explanation:
    "The comment declares the section that its heading opens. Anywhere else it declares nothing, and its kind and " +
    "edges are lost. A marker may stand between the two.",
  examples: {
    failing: [{ files: skillFile("", "## Freeze\n\nNever ship on Fridays.\n\n<!-- atom: {kind: rule} -->") }],
    passing: [{ files: skillFile("", "## Freeze\n<!-- atom: {kind: rule} -->\n\nNever ship on Fridays.") }],
  },
};
