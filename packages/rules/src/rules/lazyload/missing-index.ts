import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/missing-index",
  severity: "warning",
  summary: "A card file has at least one card.",
  explanation:
    "The `subject` brings an agent to the file, and the cards in `index` tell it which sections to load. Without them it must read everything.",
  examples: {
    failing: [cardExample({ cards: [], body: "# Rollback" })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const index = file.data.index ?? [];
    if (Array.isArray(index) && index.length === 0)
      yield {
        at: file.header.at("index"),
        message: 'The file has no cards, and should have one in "index" for each section.',
        hint: "Add the cards, each with an anchor that a marker in the body repeats.",
      };
  }),
};
