import { groupBy, uniqueBy } from "@skillpress/model/collections";
import { listWords } from "@skillpress/model/text";
import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf, quotePhrase } from "../../lazyload/cloud.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { type Token, tokenize } from "../../lazyload/tokens.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = wordingRule({
  id: "lazyload/keyword-restates-problem",
  severity: "error",
  summary: "A keyword adds something to the sentence before the cloud.",
  explanation:
    "A phrase whose words are all in the situation already gives an agent nothing new to match. Words of four or more characters also match when one starts with the other. One-word keywords are left alone.",
  examples: {
    failing: [
      cardExample({ cards: [{ problem: `${SITUATION}; customer errors, ${CLOUD}.` }] }),
      cardExample({ cards: [{ problem: `${SITUATION}; engineering error, ${CLOUD}.` }] }),
    ],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const card of cardsOf(file)) {
      const cloud = cloudOf(card);
      if (!cloud) continue;
      const sentence = cloud.situation.toLowerCase();
      const said = groupBy(
        uniqueBy(tokenize(cloud.situation), ({ stem }) => stem),
        ({ stem }) => startOf(stem),
      );
      const saidAs = (stem: string): Token | undefined => {
        const alike = said.get(startOf(stem))?.filter((one) => one.stem.startsWith(stem) || stem.startsWith(one.stem));
        return alike?.find((one) => one.stem === stem) ?? alike?.[0];
      };
      for (const phrase of cloud.phrases) {
        const stems = tokenize(phrase).map(({ stem }) => stem);
        const words = stems.flatMap((stem) => saidAs(stem) ?? []);
        if (stems.length < 2 || words.length < stems.length) continue;
        const isByStart = words.some(({ stem }, index) => stem !== stems[index]);
        const keyword = quotePhrase(phrase);
        const isWhole = sentence.includes(keyword.slice(1, -1).toLowerCase());
        const sources = listWords(
          words.map(({ word }) => `"${word}"`),
          "and",
        );
        const repeat = `The keyword ${keyword} is already in "problem", before its keywords.`;
        yield {
          at: cloud.at,
          message: isWhole
            ? repeat
            : `The keyword ${keyword} adds no new word: before its keywords, "problem" has ${sources}. This is marginal: the phrase itself is not there, but the protocol counts its words wherever they stand${isByStart ? ", and counts a longer word that starts the same" : ""}.`,
          recordedAs: `The keyword ${keyword} adds no new word.`,
          clarity: isWhole ? words.length : Number(!isByStart),
          hint: "Replace it with a synonym or a related concept.",
        };
      }
    }
  }),
});

/** Stems that match share this, and one shorter than four characters shares it only with itself. */
function startOf(stem: string): string {
  return stem.slice(0, 4);
}
