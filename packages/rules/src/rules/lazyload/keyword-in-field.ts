import { cardsOf, inCardFiles, proseFields } from "../../lazyload/card-file.ts";
import { cloudOf, keywordCause, quotePhrase } from "../../lazyload/cloud.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { ngrams, sharedNgram } from "../../lazyload/tokens.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/keyword-in-field",
  severity: "error",
  summary: "No phrase of a keyword cloud is repeated in the card's other fields.",
  explanation:
    "Each field should add something. A phrase counts as repeated if `what`, `use_when`, `avoid_when` or `expected` holds it whole, or holds two of its words in a row once stop words and plural endings are dropped. One-word keywords may repeat.",
  examples: {
    failing: [
      cardExample({ cards: [{ use_when: "Pager alerts fire right after shipping." }] }),
      cardExample({ cards: [{ expected: "The launch that failed at launch is gone." }] }),
    ],
    passing: [cardExample(), cardExample({ cards: [{ use_when: "An outage began; `pager` alerts fire." }] })],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      const cloud = cloudOf(card);
      if (!cloud) continue;
      for (const { key, text } of proseFields(card)) {
        const [lowered, pairs] = [text.toLowerCase(), ngrams(text, 2)];
        for (const phrase of cloud.phrases) {
          const isWhole = phrase.includes(" ") && lowered.includes(phrase);
          const pair = sharedNgram(ngrams(phrase, 2), pairs);
          if (!isWhole && !pair) continue;
          const overlap = isWhole ? `is also in "${key}"` : `overlaps with "${key}": both have "${pair}"`;
          yield {
            at: cloud.at,
            cause: keywordCause(file.path, cloud, phrase),
            message: `The keyword ${quotePhrase(phrase)} ${overlap}.`,
            hint: `The protocol wants keywords that the card's other fields lack. Choose another, or reword "${key}".`,
          };
        }
      }
    }
  }),
};
