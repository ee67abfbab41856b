import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/invalid-comment",
  severity: "error",
  summary: "An atom comment holds a YAML mapping that can be read.",
  explanation:
    "Otherwise the section's kind and edges are lost. Close every brace, and put ids in quotes, since a YAML value " +
    "cannot start with `@`.",
  examples: {
    failing: [{ files: skillFile("", "## Freeze\n<!-- atom: {kind: rule -->\n\nNever ship on Fridays.") }],
    passing: [{ files: skillFile("", "## Freeze\n<!-- atom: {kind: rule} -->\n\nNever ship on Fridays.") }],
  },
};
