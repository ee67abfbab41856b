/** Orders by UTF-8 bytes, as `LC_ALL=C sort` does, whatever the locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  let index = 0;
  while (index < shared && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  // Code points, since UTF-16 units put emoji before the top of the basic plane.
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Sorts in place as `compareText` does, and for many texts much faster. */
export function sortTexts(texts: string[]): string[] {
  // The built-in order differs only where there are surrogates.
  return texts.some((text) => /[\ud800-\udfff]/.test(text)) ? texts.sort(compareText) : texts.sort();
}

/** One trimmed line, free of the characters that XML and terminals cannot carry. */
export function oneLine(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  return text
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ")
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .trim();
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
