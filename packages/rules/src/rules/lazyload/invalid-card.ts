import { textOf } from "@skillpress/compiler/markdown";
import { CARD_KEYS } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample, referenceExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

const KEYS_HINT = `A card has ${listWords(CARD_KEYS, "and")}.`;

export const rule: Rule = {
  id: "lazyload/invalid-card",
  severity: "error",
  summary:
    "`index` is a list of cards, each with exactly `anchor`, `what`, `problem`, `use_when`, `avoid_when` and `expected`.",
  explanation:
    "An agent decides from the card alone whether to load a section, and reads only these six keys. A card for a plain lookup table may leave `avoid_when` and `expected` empty, but still has both keys.",
  examples: {
    failing: [
      cardExample({ cards: [{ expected: undefined }] }),
      cardExample({ cards: [{ notes: "Rare." }] }),
      cardExample({ cards: [{ anchor: "" }] }),
      referenceExample("index: steps"),
      referenceExample("index: [steps]"),
    ],
    passing: [cardExample(), cardExample({ cards: [{ avoid_when: "", expected: "" }] })],
  },
  checkFile: inCardFiles(function* (file) {
    const index = file.data.index ?? [];
    if (!Array.isArray(index)) {
      yield {
        at: file.header.at("index"),
        message: '"index" is not a list of cards.',
        hint: `Start each card with "- anchor:". ${KEYS_HINT}`,
      };
      return;
    }
    for (const [position, entry] of index.entries()) {
      const at = file.header.at("index", position);
      if (!isRecord(entry)) {
        yield { at, message: 'This entry of "index" is not a card with keys.', hint: KEYS_HINT };
        continue;
      }
      const missing = CARD_KEYS.filter((key) => !Object.hasOwn(entry, key));
      const unknown = Object.keys(entry).filter((key) => !CARD_KEYS.some((known) => known === key));
      const faults = [
        missing.length > 0 && `lacks ${quoted(missing)}`,
        unknown.length > 0 && `should not have ${quoted(unknown)}`,
        !missing.includes("anchor") && !textOf(entry.anchor) && "has an empty anchor",
      ].filter(Boolean);
      if (faults.length > 0)
        yield {
          at,
          message: `The card ${faults.join(", and ")}.`,
          hint: (unknown[0] && didYouMean(unknown[0], missing)) || KEYS_HINT,
        };
    }
  }),
};

function quoted(keys: string[]): string {
  return listWords(
    keys.map((key) => `"${key}"`),
    "and",
  );
}
