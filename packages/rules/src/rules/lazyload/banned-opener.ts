import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

const OPENERS = [
  ["use_when", /^(?:load|use) when/i],
  ["avoid_when", /^(?:do not|don't|never)/i],
] as const;

export const rule: Rule = wordingRule({
  id: "lazyload/banned-opener",
  severity: "error",
  summary: "`use_when` and `avoid_when` start with a criterion, not with a lead-in.",
  explanation:
    'The key already says whether to load or skip. `use_when` may not start with "load when" or "use when", nor `avoid_when` with "do not", "don\'t" or "never".',
  examples: {
    failing: [
      cardExample({ cards: [{ use_when: "Use when error rates rise." }] }),
      cardExample({ cards: [{ avoid_when: "Never after a migration." }] }),
    ],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      for (const [key, pattern] of OPENERS) {
        const field = card[key];
        const opener = field && pattern.exec(field.text)?.[0];
        if (opener)
          yield {
            at: field.at,
            message: `"${key}" starts with "${opener}", and should start with the criterion itself.`,
            hint: 'State the situation, as in "The schema has changed".',
          };
      }
    }
  }),
});
