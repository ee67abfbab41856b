import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf } from "../../lazyload/cloud.ts";
import { cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/missing-cloud",
  severity: "error",
  summary: "`problem` ends with a semicolon and a cloud of keywords.",
  explanation:
    "The cloud holds the other words that an agent might have for the same trouble. It is whatever follows the last semicolon, split at commas.",
  examples: {
    failing: [cardExample({ cards: [{ problem: `${SITUATION}.` }] })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      if (card.problem && !cloudOf(card))
        yield {
          at: card.problem.at,
          message: '"problem" does not end with a semicolon and a list of keywords.',
          hint: 'End it with "; keyword, keyword, keyword".',
        };
    }
  }),
};
