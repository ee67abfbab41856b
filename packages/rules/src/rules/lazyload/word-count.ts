import { plural } from "@skillpress/model/text";
import { inCardFiles, terseFields } from "../../lazyload/card-file.ts";
import { CLOUD, cardExample, SITUATION } from "../../lazyload/example-cards.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

const MIN_WORDS = 30;
const MAX_WORDS = 50;
/** A miss by this many words or fewer is called marginal. */
const MARGIN = 2;

export const rule: Rule = wordingRule({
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
      const words = text.split(" ").filter((word) => word.replace(/[^A-Za-z]/g, "").length >= 3);
      const isShort = words.length < MIN_WORDS;
      const gap = isShort ? MIN_WORDS - words.length : words.length - MAX_WORDS;
      if (gap <= 0) continue;
      const joined = isShort ? words.find((word) => /\p{L}[-/]\p{L}/u.test(word)) : undefined;
      const counting = joined ? `, and "${joined.replace(/[,;.]$/, "")}" counts as one word` : "";
      const count = `"${key}" has ${plural(words.length, "word")} of three or more letters, and should have ${MIN_WORDS} to ${MAX_WORDS}.`;
      yield {
        at,
        message:
          gap > MARGIN ? count : `${count} This is marginal: it is ${gap} ${isShort ? "short" : "over"}${counting}.`,
        recordedAs: count,
        clarity: gap,
        hint: isShort
          ? `Add ${plural(gap, "word")} or more to the keywords at its end.`
          : `Cut ${plural(gap, "word")} or more.`,
      };
    }
  }),
});
