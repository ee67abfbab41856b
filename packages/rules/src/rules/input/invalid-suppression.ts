import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/invalid-suppression",
  severity: "warning",
  summary: "A suppression comment names rules that exist and that a comment may switch off.",
  explanation:
    "A comment with a misspelt rule or directive hides nothing, though its author believes that it does. " +
    "Comments shown inside code are not read.",
  examples: {
    failing: [
      { files: skillFile("", "<!-- skillpress-disable-next-line lnik -->\nShip it.") },
      { files: skillFile("# skillpress-disable link") },
    ],
    passing: [
      { files: skillFile("", "<!-- skillpress-disable-next-line link -- made at release -->\nShip it.") },
      { files: skillFile("", "Write `<!-- skillpress-disable-file RULE -->`.") },
    ],
  },
};
