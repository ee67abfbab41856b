import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { CLOUD, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/cloned-card",
  severity: "warning",
  summary: "Cards that share an anchor give different reasons to load it.",
  explanation:
    "A second card is there to offer another way to the section. With the same `problem` or `use_when`, it costs tokens and offers none.",
  examples: {
    failing: [cardExample({ cards: [{}, {}] })],
    passing: [
      cardExample({
        cards: [{}, { problem: `Audit finds unsigned image; ${CLOUD}.`, use_when: "A signature is missing." }],
      }),
    ],
  },
  checkFile: inCardFiles(function* (file) {
    const firstLines = new Map<string, number>();
    for (const { anchor, problem, use_when: useWhen } of cardsOf(file)) {
      for (const field of [problem, useWhen]) {
        if (!anchor || !field?.text) continue;
        const identity = `${anchor.text}\n${field.key}\n${field.text.toLowerCase()}`;
        const line = firstLines.get(identity);
        if (line === undefined) firstLines.set(identity, field.at.line);
        else
          yield {
            at: field.at,
            message: `"${field.key}" is the same as on line ${line}, in another card for "${anchor.text}".`,
            hint: "Describe a different situation, or merge the two cards.",
          };
      }
    }
  }),
};
