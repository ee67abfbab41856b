import { cardsOf, inCardFiles, proseFields } from "../../lazyload/card-file.ts";
import { cloudOf, quotePhrase } from "../../lazyload/cloud.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { describeIgnored, type Overlap, overlapOf, runsOf } from "../../lazyload/overlap.ts";
import { tokenize } from "../../lazyload/tokens.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Report, Rule } from "../../rule.ts";

export const rule: Rule = wordingRule({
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
        const [lowered, pairs] = [text.toLowerCase(), runsOf(text, 2)];
        for (const phrase of cloud.phrases) {
          const isWhole = phrase.includes(" ") && lowered.includes(phrase.toLowerCase());
          const overlap = isWhole ? undefined : overlapOf(runsOf(phrase, 2), pairs);
          if (!isWhole && !overlap) continue;
          yield {
            at: cloud.at,
            ...(overlap ? describeOverlap(phrase, key, overlap) : describeRepeat(phrase, key)),
            hint: "Choose a keyword that the card's other fields lack, or reword the field.",
          };
        }
      }
    }
  }),
});

type Wording = Pick<Report, "message" | "clarity" | "recordedAs">;

function describeRepeat(phrase: string, key: string): Wording {
  return {
    message: `The keyword ${quotePhrase(phrase)} is repeated word for word in "${key}".`,
    clarity: tokenize(phrase).length,
  };
}

function describeOverlap(phrase: string, key: string, overlap: Overlap): Wording {
  const [keyword, { length, written }] = [quotePhrase(phrase), overlap];
  const recordedAs = `The keyword ${keyword} overlaps with "${key}": both have "${overlap.key}".`;
  const share = length / tokenize(phrase).length;
  if (share < 1) {
    const message = `Part of the keyword ${keyword} is repeated in "${key}", as "${written[1]}".`;
    const margin = length === 2 ? " This is marginal: two words in a row are the fewest that the protocol counts." : "";
    return { message: message + margin, recordedAs, clarity: share };
  }
  const whole = keyword.slice(1, -1);
  if (whole.toLowerCase() === written[1].toLowerCase()) return { ...describeRepeat(phrase, key), recordedAs };
  const ignored = describeIgnored([whole, written[1]]);
  return {
    message: `The keyword ${keyword} is repeated in "${key}", as "${written[1]}": the protocol ignores ${ignored}.`,
    recordedAs,
    // Without a "no" at its start, say, it is less plainly the same phrase.
    clarity: whole === written[0] ? 1.5 : 1,
  };
}
