import { groupBy } from "@skillpress/model/collections";
import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { cloudOf, keywordCause, quotePhrase } from "../../lazyload/cloud.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { tokenize } from "../../lazyload/tokens.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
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
      const said = groupBy(new Set(stemsOf(cloud.situation)), startOf);
      const isSaid = (stem: string): boolean =>
        said.get(startOf(stem))?.some((other) => other.startsWith(stem) || stem.startsWith(other)) ?? false;
      for (const phrase of cloud.phrases) {
        const stems = stemsOf(phrase);
        if (stems.length > 1 && stems.every(isSaid))
          yield {
            at: cloud.at,
            cause: keywordCause(file.path, cloud, phrase),
            message: `The keyword ${quotePhrase(phrase)} only has words from the sentence before the keywords, and should add new ones.`,
            hint: "Replace it with a synonym or a related concept.",
          };
      }
    }
  }),
};

function stemsOf(text: string): string[] {
  return tokenize(text).map(({ stem }) => stem);
}

/** Stems that match share this, and one shorter than four characters shares it only with itself. */
function startOf(stem: string): string {
  return stem.slice(0, 4);
}
