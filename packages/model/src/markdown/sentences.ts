import { matchesOf } from "../text.ts";

const OPENERS = "([{（【「《“«";
const CLOSERS = ")]}）】」》”»";
const MARK = /[`([{（【「《“«)\]}）】」》”»"]/g;
const HIDDEN = "\ufffc";

/**
 * The text at the same length, with code spans, brackets and quotations blanked out inside their outer marks.
 * Punctuation that is still visible belongs to the sentence itself. A mark without a partner hides nothing.
 */
export function maskNested(text: string): string {
  MARK.lastIndex = 0;
  if (!MARK.test(text)) return text;
  const spans: { start: number; end: number }[] = [];
  const open: { closer: string; start: number }[] = [];
  let unclosedTicks: Set<string> | undefined;
  do {
    let start = MARK.lastIndex;
    let end = start - 1;
    const mark = text.charAt(end);
    if (mark === "`") {
      while (text.charAt(MARK.lastIndex) === "`") MARK.lastIndex++;
      const ticks = text.slice(end, MARK.lastIndex);
      const closing = unclosedTicks?.has(ticks) ? -1 : text.indexOf(ticks, MARK.lastIndex);
      if (closing < 0) {
        unclosedTicks = (unclosedTicks ?? new Set()).add(ticks);
        continue;
      }
      MARK.lastIndex = closing + ticks.length;
      end = MARK.lastIndex - 1;
    } else if (open.at(-1)?.closer === mark) start = open.pop()?.start as number;
    else {
      if (!CLOSERS.includes(mark)) open.push({ closer: CLOSERS.charAt(OPENERS.indexOf(mark)) || mark, start });
      continue;
    }
    while ((spans.at(-1)?.start ?? -1) >= start) spans.pop();
    spans.push({ start, end });
  } while (MARK.test(text));

  let masked = "";
  for (const { start, end } of spans) masked += text.slice(masked.length, start) + HIDDEN.repeat(end - start);
  return masked + text.slice(masked.length);
}

const SENTENCE_END = /[.!?][*_]{0,2}(?= )|[。！？](?![。！？])|\ufffc["”»)](?= \p{Lu})/gu;
/** In lower case: a Unicode class that ignores case takes milliseconds to compile. */
const ABBREVIATION =
  /(?:^|[^\p{L}.])(?:e\.g|i\.e|vs|cf|incl|excl|approx|esp|resp|fig|mrs?|dr|al|u\.s|a\.k\.a|т\. ?[екнч]|т|см|напр|рис|стр)\.$|\.\.$/u;
/** These end a sentence only when a capital follows. */
const MAY_END = /(?:\b(?:etc|min|max|no|sec|inc|\p{L})|др|пр|[дп])\.$|[!?]$/u;

/** Splits one line of prose, never inside code, brackets or quotations. */
export function splitSentences(text: string): string[] {
  if (!/[.!?]\S{0,3} |[。！？]./.test(text)) return text ? [text] : [];
  const sentences: string[] = [];
  let start = 0;
  for (const match of matchesOf(maskNested(text), SENTENCE_END)) {
    const end = match.index + match[0].length;
    const tail = text.slice(Math.max(start, end - 10), end);
    const lowered = tail.toLowerCase();
    if (match[0].startsWith(HIDDEN) && !/[.!?].$/.test(tail)) continue;
    if (ABBREVIATION.test(lowered) || /(?:^ ?|[:;,] )\d{1,2}[a-z]?\.$/.test(tail)) continue;
    if (MAY_END.test(lowered) && !/\p{Lu}/u.test(text.charAt(end + 1))) continue;
    sentences.push(text.slice(start, end).trim());
    start = end;
  }
  const rest = text.slice(start).trim();
  return rest ? [...sentences, rest] : sentences;
}

export function joinSentences(sentences: readonly string[]): string {
  let joined = "";
  for (const sentence of sentences) joined += /[。！？]$/.test(sentence) ? sentence : `${sentence} `;
  return joined.trimEnd();
}
