import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/empty-field",
  severity: "warning",
  summary: "A card's `what` and `use_when` are filled in.",
  explanation:
    "Without them an agent has to open the section to learn whether it needs it. `avoid_when` and `expected` may be empty, as they are for a lookup table.",
  examples: {
    failing: [cardExample({ cards: [{ what: "" }] })],
    passing: [cardExample(), cardExample({ cards: [{ avoid_when: "", expected: "" }] })],
  },
  checkFile: inCardFiles(function* (file) {
    for (const field of cardsOf(file).flatMap((card) => [card.what, card.use_when])) {
      if (field?.text === "")
        yield {
          at: field.at,
          message: `"${field.key}" has no text, and should be one sentence.`,
          hint: field.key === "what" ? "Say what the section offers." : "Say when to load the section.",
        };
    }
  }),
};
