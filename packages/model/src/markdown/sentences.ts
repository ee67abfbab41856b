import { matchesOf } from "../text.ts";

const OPENERS = "([{（【「《“«";
const CLOSERS = ")]}）】」》”»";
const MARKS = /`+|[([{（【「《“«)\]}）】」》”»"]/g;
const HIDDEN = "\ufffc";

/**
 * The text at the same length, with code spans, brackets and quotations blanked out inside their outer marks.
 * Punctuation that is still visible belongs to the sentence itself. A mark without a partner hides nothing.
 */
export function maskNested(text: string): string {
  MARKS.lastIndex = 0;
  const first = MARKS.exec(text);
  if (!first) return text;
  const spans: [start: number, end: number][] = [];
  const open: { closer: string; index: number }[] = [];
  const unclosedTicks = new Set<string>();
  const hide = (start: number, end: number): void => {
    while ((spans.at(-1)?.[0] ?? -1) >= start) spans.pop();
    spans.push([start, end]);
  };

  for (let match: RegExpExecArray | null = first; match; match = MARKS.exec(text)) {
    const mark = match[0];
    const innermost = open.at(-1);
    if (mark.startsWith("`")) {
      const end = unclosedTicks.has(mark) ? -1 : text.indexOf(mark, MARKS.lastIndex);
      if (end < 0) unclosedTicks.add(mark);
      else {
        hide(match.index + 1, end + mark.length - 1);
        MARKS.lastIndex = end + mark.length;
      }
    } else if (innermost?.closer === mark) {
      open.pop();
      hide(innermost.index + 1, match.index);
    } else if (!CLOSERS.includes(mark))
      open.push({ closer: CLOSERS[OPENERS.indexOf(mark)] ?? mark, index: match.index });
  }

  let masked = "";
  for (const [start, end] of spans) masked += text.slice(masked.length, start) + HIDDEN.repeat(end - start);
  return masked + text.slice(masked.length);
}

const SENTENCE_END = /[.!?][*_]{0,2}(?= )|[。！？](?![。！？])|\ufffc["”»)](?= \p{Lu})/gu;
const ABBREVIATION =
  /(?:^|[^\p{L}.])(?:e\.g|i\.e|vs|cf|incl|excl|approx|esp|resp|fig|mrs?|dr|al|u\.s|a\.k\.a|т\. ?[екнч]|т|см|напр|рис|стр)\.$|\.\.$/iu;
/** These end a sentence only when a capital follows. */
const MAY_END = /(?:\b(?:etc|min|max|no|sec|inc|\p{L})|др|пр|[дп])\.$|[!?]$/iu;

/** Splits one line of prose, never inside code, brackets or quotations. */
export function splitSentences(text: string): string[] {
  if (!/[.!?]\S{0,3} |[。！？]./.test(text)) return text ? [text] : [];
  const sentences: string[] = [];
  let start = 0;
  for (const match of matchesOf(maskNested(text), SENTENCE_END)) {
    const end = match.index + match[0].length;
    const tail = text.slice(Math.max(start, end - 10), end);
    if (match[0].startsWith(HIDDEN) && !/[.!?].$/.test(tail)) continue;
    if (ABBREVIATION.test(tail) || /(?:^ ?|[:;,] )\d{1,2}[a-z]?\.$/.test(tail)) continue;
    if (MAY_END.test(tail) && !/\p{Lu}/u.test(text.charAt(end + 1))) continue;
    sentences.push(text.slice(start, end).trim());
    start = end;
  }
  const rest = text.slice(start).trim();
  return rest ? [...sentences, rest] : sentences;
}

export function joinSentences(sentences: readonly string[]): string {
  return sentences
    .map((sentence) => (/[。！？]$/.test(sentence) ? sentence : `${sentence} `))
    .join("")
    .trimEnd();
}
