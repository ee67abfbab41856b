import { groupBy } from "@skillpress/model/collections";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/duplicate-marker",
  severity: "error",
  summary: "No marker occurs twice in a file.",
  explanation:
    "Only the first section with the marker is loaded, so no card can reach the second. Several cards may share one anchor; two sections may not.",
  examples: {
    failing: [cardExample({ body: `${BODY}\n\n## Checks\n[ref: #rollback-steps]\n\nWatch the probes.` })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const [anchor, [first, ...repeats]] of groupBy(file.markers, ({ anchor }) => anchor)) {
      for (const { line } of repeats)
        yield {
          at: { line, column: 1 },
          message: `The marker "${anchor}" is already on line ${first?.line}, and may occur only once.`,
          hint: "Give this section its own anchor and card, or remove the marker.",
        };
    }
  }),
};
