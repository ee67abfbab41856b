import { uniqueBy } from "@skillpress/model/collections";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/missing-marker",
  severity: "error",
  supersedes: ["link/missing-anchor"],
  summary: "Each card's anchor has a marker in the body.",
  explanation:
    "An agent that picks the card looks for the line `[ref: #anchor]` and finds nothing to load. A marker counts only as a whole line, unindented and outside code: a heading with the same name is not enough.",
  examples: {
    failing: [
      cardExample({ body: "# Rollback\n\n## Steps\n\nRedeploy the last good tag." }),
      cardExample({ body: "# Rollback\n\n```md\n[ref: #rollback-steps]\n```" }),
      cardExample({ cards: [{ anchor: '"#rollback-steps"' }] }),
    ],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const marked = new Set(file.markers.map(({ anchor }) => anchor));
    const named = new Set(file.cards.map(({ card }) => card.anchor));
    const spare = [...marked].filter((anchor) => !named.has(anchor));
    const anchors = cardsOf(file).flatMap(({ anchor }) => (anchor?.text ? anchor : []));
    for (const { text, at } of uniqueBy(anchors, ({ text }) => text)) {
      if (marked.has(text)) continue;
      yield {
        at,
        message: `The card names "${text}", but the body has no such marker outside code.`,
        hint: text.startsWith("#")
          ? "Write the anchor without the #."
          : (didYouMean(text, shortlist(text, spare)) ??
            `Put [ref: #${text}] on a line of its own, under the section's heading.`),
      };
    }
  }),
};
