import { uniqueBy } from "@skillpress/model/collections";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/marker-without-card",
  severity: "error",
  summary: "Each marker in a card file has a card.",
  explanation:
    "Agents reach sections through cards, so one without a card is never loaded. Its marker also ends the section before it.",
  examples: {
    failing: [cardExample({ body: `${BODY}\n\n## Checks\n[ref: #rollback-checks]\n\nWatch the probes.` })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const named = new Set(file.cards.map(({ card }) => card.anchor));
    for (const { anchor, line } of uniqueBy(file.markers, ({ anchor }) => anchor)) {
      if (!named.has(anchor))
        yield {
          at: { line, column: 1 },
          message: `No card names the marker "${anchor}", so its section is never loaded.`,
          hint: `Add a card with "anchor: ${anchor}" to the index, or remove the marker.`,
        };
    }
  }),
};
