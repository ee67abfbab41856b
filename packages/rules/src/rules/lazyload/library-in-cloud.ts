import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf, quotePhrase } from "../../lazyload/cloud.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { librariesOf } from "../../lazyload/libraries.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = wordingRule({
  id: "lazyload/library-in-cloud",
  severity: "error",
  summary: "A keyword cloud names no entry of `libraries`.",
  explanation:
    "The cloud describes the trouble, for an agent that does not yet know which tool solves it. Tools belong in `subject` and `what`.",
  examples: {
    failing: [
      cardExample({ cards: [{ problem: `${SITUATION}; kubectl undo, ${CLOUD}.` }], yaml: "libraries: [kubectl]" }),
    ],
    passing: [cardExample({ yaml: "libraries: [kubectl]" })],
  },
  checkFile: inCardFiles(function* (file) {
    const libraries = librariesOf(file);
    for (const card of cardsOf(file)) {
      const cloud = cloudOf(card);
      if (!cloud) continue;
      for (const phrase of cloud.phrases) {
        const library = libraries.find(({ entry }) => phrase.toLowerCase().includes(entry.toLowerCase()));
        if (library)
          yield {
            at: cloud.at,
            message: `The keyword ${quotePhrase(phrase)} holds the library "${library.entry}", and keywords should name only concepts.`,
            hint: 'Name the library in "what" or "subject" instead.',
          };
      }
    }
  }),
});
