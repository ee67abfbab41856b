import { groupBy } from "@skillpress/model/collections";
import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf, quotePhrase } from "../../lazyload/cloud.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/duplicate-keyword",
  severity: "error",
  summary: "The phrases of a keyword cloud are distinct.",
  explanation: "A repeated phrase uses up words and matches nothing new. Letter case makes no difference.",
  examples: {
    failing: [cardExample({ cards: [{ problem: `${SITUATION}; outage, ${CLOUD}.` }] })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      const cloud = cloudOf(card);
      if (!cloud) continue;
      for (const [phrase, { length }] of groupBy(cloud.phrases, (phrase) => phrase)) {
        if (length > 1)
          yield {
            at: cloud.at,
            message: `The keyword ${quotePhrase(phrase)} is listed ${length} times, and should be listed once.`,
            hint: "Replace the repeat with another concept.",
          };
      }
    }
  }),
};
