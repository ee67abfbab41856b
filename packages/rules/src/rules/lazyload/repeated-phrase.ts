import { cardsOf, inCardFiles, proseFields } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { ngrams, sharedNgram } from "../../lazyload/tokens.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/repeated-phrase",
  severity: "error",
  summary: "A card's `what`, `use_when`, `avoid_when` and `expected` share no run of three words.",
  explanation:
    "Each field answers its own question, and copied wording blurs them. Stop words and plural endings are dropped before comparing. Words in backticks, or in a pointer such as `(Deploy › Tags)`, may repeat.",
  examples: {
    failing: [cardExample({ cards: [{ expected: "The last good image is live." }] })],
    passing: [cardExample(), cardExample({ cards: [{ expected: "The last `good` image is live." }] })],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      const fields = proseFields(card).map((field) => ({ ...field, runs: ngrams(field.text, 3) }));
      for (const [position, { key, at, runs }] of fields.entries()) {
        for (const earlier of fields.slice(0, position)) {
          const words = sharedNgram(runs, earlier.runs);
          if (words)
            yield {
              at,
              message: `"${key}" repeats the words "${words}" from "${earlier.key}" (stop words aside), and should have its own wording.`,
              hint: "Reword one of them. If the words are an identifier, put it in backticks.",
            };
        }
      }
    }
  }),
};
