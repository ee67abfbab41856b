/** Orders by UTF-8 bytes, as `LC_ALL=C sort` does, whatever the locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  let index = 0;
  while (index < shared && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  // Code points, since UTF-16 units put emoji before the top of the basic plane.
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Sorts in place as `compareText` does, and for many values much faster. */
export function sortByText<Value>(values: Value[], textOf: (value: Value) => string): Value[] {
  // The built-in order differs only where there are surrogates.
  const compare = values.some((value) => /[\ud800-\udfff]/.test(textOf(value))) ? compareText : compareUnits;
  return values.sort((a, b) => compare(textOf(a), textOf(b)));
}

function compareUnits(a: string, b: string): number {
  return a > b ? 1 : a === b ? 0 : -1;
}

/** White space other than a space, and control characters. As ranges they match several times faster than `\p{Cc}`. */
const ODD_BLANK = String.raw`\0-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`;
const BLANKS = new RegExp(`[ ${ODD_BLANK}]{2,}|[${ODD_BLANK}]`, "g");
const UNTIDY = new RegExp(String.raw`[${ODD_BLANK}\ud800-\udfff\ufffe\uffff]| {2}`);

/** One trimmed line, free of the characters that XML and terminals cannot carry. */
export function oneLine(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  const spaced = text.replace(BLANKS, " ");
  return (
    /[\ud800-\udfff\ufffe\uffff]/.test(text) ? spaced.replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd") : spaced
  ).trim();
}

/** Every match of a global pattern that never matches nothing. `matchAll` copies its pattern at each call. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** How often `part`, which is not empty, is in a text. Splitting the text to find out is several times slower. */
export function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** `12345` as `12,345`, whatever the locale. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : many}`;
}

/** `a`, `a or b`, `a, b or c`. */
export function listWords(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** As one word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@:./+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** At most this many characters, and an ellipsis if there were more. */
export function truncate(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most).join("")}…` : text;
}

/** Controls, and the marks that reorder or break a line. */
export const STEERS_TERMINAL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** As JSON and YAML escape a character. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** `JSON.stringify` escapes only the first 32 controls. */
export function harmlessJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(STEERS_TERMINAL, (found) =>
    found === "\n" ? found : unicodeEscape(found),
  );
}
