import { inCardFiles } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/misplaced-marker",
  severity: "warning",
  summary: "A marker is on its own line, under its section's heading.",
  explanation:
    "A section is loaded from its marker on. A marker further down cuts off the start of the section, and one inside the heading is not found by the protocol's readers.",
  examples: {
    failing: [
      cardExample({ body: "# Rollback\n\n## Steps\n\nRedeploy.\n\n[ref: #rollback-steps]" }),
      cardExample({ body: `${BODY}\n\n## Checks [ref: #rollback-checks]` }),
    ],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const { anchor, line, sectionLine } of file.markers) {
      if (sectionLine === line)
        yield {
          at: { line, column: 1 },
          message: `The marker "${anchor}" should be directly under a heading, and is not.`,
          hint: "Move it up to its section's heading, or give it a heading.",
        };
    }
    // `lazyload/missing-marker` speaks for the anchors that cards name.
    const named = new Set(file.cards.map(({ card }) => card.anchor));
    for (const { line } of file.headings) {
      const anchor = /\[ref: #([^\s\][]+)\]$/.exec(file.lines.at(line).trimEnd())?.[1];
      if (anchor && !named.has(anchor))
        yield {
          at: { line, column: 1 },
          message: `The marker "${anchor}" is inside the heading, and should be under it.`,
          hint: "Move it to the next line.",
        };
    }
  }),
};
