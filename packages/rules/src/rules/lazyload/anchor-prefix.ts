import { baseName } from "@skillpress/compiler/repo";
import { groupBy, uniqueBy } from "@skillpress/model/collections";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/anchor-prefix",
  severity: "warning",
  summary: "The anchors of a file start with the same prefix.",
  explanation:
    "The prefix tells a reader which file an anchor is in. It may be any shortening of the file's name, so an anchor is reported only where most of the others start with one word from that name.",
  examples: {
    failing: [cardExample({ cards: [{}, { anchor: "rollback-checks" }, { anchor: "undo-notices" }] })],
    passing: [cardExample({ cards: [{}, { anchor: "rollback-checks" }] })],
  },
  checkFile: inCardFiles(function* (file) {
    const cards = uniqueBy(file.cards, ({ card }) => card.anchor);
    const groups = [...groupBy(cards, ({ card }) => prefixOf(card.anchor))];
    const usual = groups.find(([, { length }]) => length > cards.length / 2)?.[0];
    if (usual === undefined || !baseName(file.path).toLowerCase().includes(usual)) return;
    for (const { card, at } of cards) {
      if (prefixOf(card.anchor) !== usual)
        yield {
          at,
          message: `The anchor "${card.anchor}" does not start with "${usual}", as most in this file do.`,
          hint: "Rename it in the card, its marker and any links to it.",
        };
    }
  }),
};

function prefixOf(anchor: string): string {
  return anchor.toLowerCase().replace(/[-_].*/, "");
}
