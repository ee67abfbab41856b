import { CARD_KEYS, type Card } from "@skillpress/model/atom";
import { oneLine } from "@skillpress/model/text";
import { countTokens, type TokenCounter } from "@skillpress/model/tokens";
import { renderField } from "./fields.ts";
import type { Counted, Projectable } from "./projectable.ts";

export function renderFull(atom: Projectable, counter: TokenCounter): Counted {
  const { description } = atom;
  const fields = atom.fields.filter((field) => !field.inBody);
  const body = closedBody(atom);
  const pieces = [
    `# ${oneLine(atom.title)} (${atom.kind})\nSource: sources/${oneLine(atom.source)}`,
    description && !fields.some((field) => field.value === description) ? asParagraph(description) : "",
    ...fields.map((field) => renderField(field.name, field.value)),
    ...atom.cards.map(renderCard),
    body,
  ].filter((piece) => /\S/.test(piece));
  const text = pieces.join("\n\n");
  if ((pieces.at(-1) as string).endsWith("\n")) return { text, tokens: countTokens(text) };
  const bodyTokens = pieces.at(-1) === atom.body ? atom.bodyTokens?.() : undefined;
  return { text: `${text}\n`, tokens: counter.countParagraphs(pieces, bodyTokens) };
}

/** Keeps a line of prose from opening a fence or a comment. */
export function asParagraph(line: string): string {
  return /^(?:```|~~~|<)/.test(line) ? `description: ${line}` : line;
}

function renderCard(card: Card): string {
  return CARD_KEYS.filter((key) => card[key] !== "")
    .map((key) => renderField(key, card[key]))
    .join("\n");
}

function closedBody({ body, blocks }: Projectable): string {
  const last = blocks.at(-1);
  if (last?.type !== "code" || !last.openFence) return body;
  return `${body}${body.endsWith("\n") ? "" : "\n"}${last.openFence}`;
}
