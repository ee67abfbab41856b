import { uniqueBy } from "@skillpress/model/collections";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/anchor-format",
  severity: "warning",
  summary: "Anchors are lower-case words joined by hyphens.",
  explanation: "Markers are matched exactly, so one spelling convention keeps anchors easy to guess and to cite.",
  examples: {
    failing: [cardExample({ cards: [{ anchor: "Rollback_Steps" }] })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    for (const {
      card: { anchor },
      at,
    } of uniqueBy(file.cards, ({ card }) => card.anchor)) {
      const words = anchor.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["topic", "section"];
      if (anchor !== words.join("-"))
        yield {
          at,
          message: `The anchor "${anchor}" is not in kebab case.`,
          hint: `Use "${words.join("-")}" in the card, its marker and any links to it.`,
        };
    }
  }),
};
