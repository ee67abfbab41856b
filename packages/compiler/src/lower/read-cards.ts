import { CARD_KEYS, type Card } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import { itemsOf, type Located, partOf, textOf } from "./values.ts";

export interface LocatedCard {
  card: Card;
  at: Position;
  /** Whether the card is all that its entry holds. */
  isWhole: boolean;
}

/** The entries of `index` that name an anchor. */
export function readCards(frontmatter: Located): LocatedCard[] {
  const index = partOf(frontmatter, "index");
  if (!Array.isArray(index.value)) return [];
  return itemsOf(index).flatMap(({ value, at }) => {
    if (!isRecord(value) || !textOf(value.anchor)) return [];
    const card = Object.fromEntries(
      CARD_KEYS.map((key) => [key, cardText(partOf({ value, at }, key))]),
    ) as unknown as Card;
    card.anchor = card.anchor.replace(/^#/, "");
    const isWhole = Object.keys(value).every((key) => (CARD_KEYS as readonly string[]).includes(key));
    return [{ card, at: at("anchor"), isWhole }];
  });
}

/** Criteria written as a YAML list read the same as those joined by semicolons. */
function cardText(field: Located): string {
  return itemsOf(field)
    .flatMap(({ value }) => textOf(value) ?? [])
    .join("; ");
}
