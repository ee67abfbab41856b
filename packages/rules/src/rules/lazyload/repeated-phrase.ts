import { cardsOf, inCardFiles, proseFields } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { describeIgnored, type Overlap, overlapOf, runsOf } from "../../lazyload/overlap.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

const FEWEST_WORDS = 3;

export const rule: Rule = wordingRule({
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
      const fields = proseFields(card).map((field) => ({ ...field, runs: runsOf(field.text, FEWEST_WORDS) }));
      for (const [position, { key, at, runs }] of fields.entries()) {
        for (const earlier of fields.slice(0, position)) {
          const overlap = overlapOf(runs, earlier.runs);
          if (overlap)
            yield {
              at,
              message: describe(key, earlier.key, overlap),
              recordedAs: `"${key}" repeats the words "${overlap.key}" from "${earlier.key}".`,
              clarity: overlap.length + (overlap.isVerbatim ? 0.5 : 0),
              hint: "Reword one of the two fields. If the words are an identifier, put it in backticks.",
            };
        }
      }
    }
  }),
});

function describe(key: string, earlier: string, overlap: Overlap): string {
  const [own, theirs] = overlap.written;
  if (overlap.isVerbatim) return `"${key}" repeats "${own}" word for word from "${earlier}".`;
  const repeat = `"${own}" in "${key}" repeats "${theirs}" from "${earlier}".`;
  return overlap.length > FEWEST_WORDS
    ? repeat
    : `${repeat} This is marginal: three words match, the fewest that count, and only because the protocol ignores ${describeIgnored(overlap.written)}.`;
}
