import { plural } from "@skillpress/model/text";
import { inCardFiles, terseFields } from "../../lazyload/card-file.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

const MIN_WORDS = 30;
const MAX_WORDS = 50;

export const rule: Rule = {
  id: "lazyload/word-count",
  severity: "error",
  summary: "`subject` and each `problem` have 30 to 50 words.",
  explanation:
    "Shorter text gives an agent too little to match, and longer text is paid for at every routing decision. A word is a run between spaces that holds at least three ASCII letters.",
  examples: {
    failing: [
      cardExample({ subject: "Undoing releases; tags, probes." }),
      cardExample({ cards: [{ problem: `${SITUATION}; ${SITUATION}; ${CLOUD}.` }] }),
    ],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const { key, text, at } of terseFields(file)) {
      const count = text.split(" ").filter((word) => word.replace(/[^A-Za-z]/g, "").length >= 3).length;
      if (count >= MIN_WORDS && count <= MAX_WORDS) continue;
      yield {
        at,
        message: `"${key}" has ${plural(count, "word")} of three or more letters, and should have ${MIN_WORDS} to ${MAX_WORDS}.`,
        hint:
          count < MIN_WORDS
            ? `Add ${plural(MIN_WORDS - count, "word")} or more to the keywords at its end.`
            : `Cut ${plural(count - MAX_WORDS, "word")} or more.`,
      };
    }
  }),
};
