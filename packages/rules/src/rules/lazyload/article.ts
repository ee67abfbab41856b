import { inCardFiles, terseFields } from "../../lazyload/card-file.ts";
import { cardExample, SUBJECT } from "../../lazyload/example-cards.ts";
import { wordingRule } from "../../lazyload/wording-rule.ts";
import type { Rule } from "../../rule.ts";

/** With the word after it, to show where it is. */
const ARTICLE = /(?<![\p{L}\p{M}\p{N}_])(?:a|the)(?![\p{L}\p{M}\p{N}_]) ?[^ ,;.]*/iu;

export const rule: Rule = wordingRule({
  id: "lazyload/article",
  severity: "error",
  summary: '`subject` and `problem` do without "a" and "the".',
  explanation:
    "These fields are read at every routing decision, and the protocol keeps them terse. Text in backticks is left alone.",
  examples: {
    failing: [cardExample({ subject: `The ${SUBJECT}` })],
    passing: [cardExample(), cardExample({ subject: `\`git commit -a\`, ${SUBJECT}` })],
  },
  checkFile: inCardFiles(function* (file) {
    for (const { key, text, at } of terseFields(file)) {
      const found = ARTICLE.exec(text.replace(/`[^`]*`/g, "`…`"));
      if (found)
        yield {
          at,
          message: `"${key}" should have no articles, but has "${found[0]}".`,
          hint: 'Drop each "a" and "the". If one is part of a name, put the name in backticks.',
        };
    }
  }),
});
