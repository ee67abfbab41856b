import { groupBy } from "@skillpress/model/collections";
import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf, quotePhrase } from "../../lazyload/cloud.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = wordingRule({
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
      for (const [phrase = "", ...repeats] of groupBy(cloud.phrases, (one) => one.toLowerCase()).values()) {
        if (repeats.length > 0)
          yield {
            at: cloud.at,
            message: `The keyword ${quotePhrase(phrase)} is listed ${repeats.length + 1} times, and should be listed once.`,
            hint: "Replace the repeat with another concept.",
          };
      }
    }
  }),
});
