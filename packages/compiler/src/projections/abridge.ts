import { startsWithFence } from "@skillpress/model/markdown/fences";
import { joinSentences, splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import { asText, type Passage } from "./passages.ts";
import { isLeadIn } from "./sentences.ts";
import { POINTS_AHEAD, QUALIFIES } from "./wording.ts";

export const CUT = "[…]";
/** Reading well past what can fit finds the end of a long bracket. */
const READ_AHEAD = 200;
const SHORTEST_FORM = 40;
/** A few bold words name a passage, and say nothing of it. */
const BARE_LABEL = /^\*\*[^*]{1,30}\*\*\.?$/;

/** The ways to end a line of prose early, shortest first: after a sentence that the next does not qualify. */
export function openingsOf(line: string, longest: number, mayPoint = false): string[] {
  const sentences = splitSentences(line.slice(0, longest + READ_AHEAD));
  const openings: string[] = [];
  let length = 0;
  for (const [index, sentence] of sentences.entries()) {
    const next = sentences[index + 1];
    length += sentence.length;
    if (length > longest || isLeadIn(sentence) || (!mayPoint && POINTS_AHEAD.test(sentence))) break;
    if (!QUALIFIES.test(next ?? "")) openings.push(joinSentences(sentences.slice(0, index + 1)));
  }
  return openings;
}

/** The shorter forms of a paragraph or item, shortest first, each marked as cut. */
export function shorterForms({ type, text, prose, block }: Passage, longest: number, mayPoint = false): string[] {
  if (type !== "item" && type !== "text") return [];
  if (longest < SHORTEST_FORM) return [];
  const marker = type === "item" ? (/^\s*\S+ +/.exec(text)?.[0] ?? "") : "";
  const isPlain = type === "item" || block.type === "paragraph";
  const [lead = ""] = text.slice(marker.length).split(/\n\s*(?:\n|```|~~~|[-*+|] |\d+[.)] )/, 1);
  const line = isPlain ? oneLine(lead.slice(0, 2 * longest + READ_AHEAD)) : prose;
  if (startsWithFence(line)) return [];
  return openingsOf(line, longest, mayPoint)
    .filter((opening) => opening.split("**").length % 2 === 1 && !BARE_LABEL.test(opening))
    .map((opening) => `${marker}${asText(opening)} ${CUT}`)
    .filter((form) => form.length < text.length);
}
