import { startsWithFence } from "@skillpress/model/markdown/fences";
import { joinSentences, splitSentences } from "@skillpress/model/markdown/sentences";
import { matchesOf, occurrences, oneLine } from "@skillpress/model/text";
import { asText, endsOnColon, type Passage } from "./passages.ts";
import { isLeadIn } from "./sentences.ts";
import { clauseEnds } from "./shorten.ts";
import { LIMITS, POINTS_AHEAD, QUALIFIES, THESE } from "./wording.ts";

export const CUT = "[…]";
const CUT_BEFORE_LIMITS = "[… conditions follow]";
/** Reading well past what can fit finds the end of a long bracket. */
const READ_AHEAD = 200;
/** Bold words name a passage, and say little of it. */
const BARE_LABEL = /^\*\*[^*]+\*\*\.?$/;

/** What a core shows of a passage. */
export interface Form {
  text: string;
  /** The first line that is not shown whole, if there is one. The text then has a mark where it stops. */
  rest?: number;
}

/** The ways to end a line of prose early, shortest first: after a sentence that the next does not qualify. */
export function openingsOf(line: string, longest: number, anyClause = false): string[] {
  const sentences = splitSentences(line.slice(0, longest + READ_AHEAD));
  const openings: string[] = [];
  let length = 0;
  for (const [index, sentence] of sentences.entries()) {
    const upTo = (end: number): string => joinSentences([...sentences.slice(0, index), sentence.slice(0, end)]);
    if (anyClause) openings.push(...clauseEnds(sentence, longest - length).map(upTo));
    length += sentence.length;
    if (length > longest || isLeadIn(sentence) || (!anyClause && POINTS_AHEAD.test(sentence))) break;
    if (!QUALIFIES.test(sentences[index + 1] ?? "")) openings.push(upTo(sentence.length));
  }
  return openings;
}

/** The first sentences of a paragraph or item, shortest first. */
export function sentenceForms(
  { type, text, prose, block, lines, introduces }: Passage,
  longest: number,
  anyClause = false,
): Form[] {
  // The words of a comment are not shown outside it.
  if ((type !== "item" && type !== "text") || text.startsWith("<!--")) return [];
  const marker = type === "item" ? (/^\s*\S+ +/.exec(text)?.[0] ?? "") : "";
  const isPlain = type === "item" || block.type === "paragraph";
  const [lead = ""] = text.slice(marker.length).split(/\n\s*(?:\n|```|~~~|[-*+|] |\d+[.)] )/, 1);
  const line = isPlain ? oneLine(lead.slice(0, 2 * longest + READ_AHEAD)) : prose;
  if (startsWithFence(line)) return [];
  const openings = openingsOf(line, longest, anyClause).filter(
    (opening) =>
      occurrences(opening, "**") % 2 === 0 &&
      occurrences(opening, "`") % 2 === 0 &&
      !BARE_LABEL.test(opening) &&
      !(introduces && !anyClause && THESE.test(opening)) &&
      !endsOnColon(opening),
  );
  if (openings.length === 0) return [];
  const whole = isPlain ? oneLine(text.slice(marker.length)) : prose;
  const lastLimit = matchesOf(whole, LIMITS).at(-1)?.index ?? -1;
  const markAfter = (opening: string): string => (lastLimit < opening.length ? CUT : CUT_BEFORE_LIMITS);
  return openings
    .map((opening) => ({ text: `${marker}${asText(opening)} ${markAfter(opening)}`, rest: lines[0] }))
    .filter((form) => form.text.length < text.length);
}
