import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf } from "../../lazyload/cloud.ts";
import { cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = wordingRule({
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
          message: '"problem" has no semicolon, which the protocol puts before its keywords.',
          hint: 'End it with "; keyword, keyword, keyword".',
        };
    }
  }),
});
