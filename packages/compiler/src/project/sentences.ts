import { matchesOf } from "@skillpress/model/text";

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

/** Whether the text announces what follows it, and so says little alone. */
export function isLeadIn(text: string): boolean {
  return text.endsWith(":") || text.endsWith("：");
}

export function trimPunctuation(text: string): string {
  let end = text.length;
  while (end > 0 && " .,;:—–-。，、；：".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function isChinese(text: string): boolean {
  return /[\u2e80-\uffff]/.test(text) && /\p{Script=Han}/u.test(text);
}

/** Ends the text with a full stop of its own script, unless it has an ending. */
export function closeSentence(text: string): string {
  if (/[.!?。！？…]["”»)]?$/.test(text.slice(-2))) return text;
  return trimPunctuation(text) + (isChinese(text) ? "。" : ".");
}

/** Marks an enumeration as incomplete, in its own language. */
export function closeEnumeration(text: string): string {
  if (isChinese(text)) return `${text}等。`;
  return /\p{Script=Cyrillic}{4}/u.test(text) ? `${text} и др.` : `${text}, etc.`;
}

/** Letters and digits only, so that two wordings of one thing compare equal. */
export function fingerprint(text: string): string {
  // A Unicode class is slow, and most text has no need of one.
  const kept = text.toLowerCase().replace(/[^a-z\d\x80-\uffff]+/g, "");
  return /[\x80-\uffff]/.test(kept) ? kept.replace(/[^\p{L}\p{N}]+/gu, "") : kept;
}

export const ITEMS_NAMED = 12;

/** Distinct names as one sentence. Semicolons part them when they are phrases. */
export function enumerate(allNames: readonly string[]): string {
  const names = [...new Set(allNames)].filter(Boolean);
  if (names.length === 0) return "";
  const named = names.slice(0, ITEMS_NAMED);
  const arePhrases = named.some((name) => /[,，、:：]/.test(name) || name.split(" ", 6).length > 5);
  const [comma, semicolon] = isChinese(named.join("")) ? ["、", "；"] : [", ", "; "];
  const text = named.join(arePhrases ? semicolon : comma);
  return names.length > named.length ? closeEnumeration(text) : closeSentence(text);
}
