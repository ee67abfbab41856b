import { inCardFiles } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

const LABEL = /^\*\*Selection criteria \/ anti-patterns:?\*\*/i;

export const rule: Rule = {
  id: "lazyload/inline-criteria",
  severity: "warning",
  summary: "The body has no block of selection criteria.",
  explanation:
    "When to load a section is the card's business. A copy in the body is read only after the choice is made, and drifts from the card.",
  examples: {
    failing: [cardExample({ body: `${BODY}\n\n**Selection criteria / anti-patterns:** only after errors.` })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const { type, source, lines } of file.blocks) {
      if (type !== "paragraph") continue;
      const offset = source.split("\n").findIndex((line) => LABEL.test(line));
      if (offset >= 0)
        yield {
          at: { line: lines[0] + offset, column: 1 },
          message: "The body has selection criteria, which belong in the section's card.",
          hint: 'Move them to "use_when" and "avoid_when".',
        };
    }
  }),
};
