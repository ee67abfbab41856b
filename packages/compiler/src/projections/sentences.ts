import { occurrences } from "@skillpress/model/text";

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
  return /[\u0400-\u1fff\u2de0-\uffff]/.test(text) && /\p{Script=Cyrillic}{4}/u.test(text)
    ? `${text} и др.`
    : `${text}, etc.`;
}

/** Letters and digits only, so that two wordings of one thing compare equal. */
export function fingerprint(text: string): string {
  // A Unicode class is slow, and most text has no need of one.
  const kept = text.toLowerCase().replace(/[^a-z\d\x80-\uffff]+/g, "");
  return /[\x80-\uffff]/.test(kept) ? kept.replace(/[^\p{L}\p{N}]+/gu, "") : kept;
}

/** Whether a text has the fingerprint of another, or with `orMore` starts with it. */
export function repeats(text: string, other: string, orMore = false): boolean {
  // Their first letters nearly always settle it.
  const first = text.charCodeAt(0) | 0x20;
  const otherFirst = other.charCodeAt(0) | 0x20;
  if (first !== otherFirst && Math.min(first, otherFirst) >= 0x61 && Math.max(first, otherFirst) <= 0x7a) return false;
  return orMore ? fingerprint(text).startsWith(fingerprint(other)) : fingerprint(text) === fingerprint(other);
}

export const ITEMS_NAMED = 12;

/** Distinct names as one sentence. Semicolons part them when they are phrases. */
export function enumerate(allNames: readonly string[]): string {
  const names = [...new Set(allNames)].filter(Boolean);
  if (names.length === 0) return "";
  const named = names.slice(0, ITEMS_NAMED);
  const arePhrases = named.some((name) => /[,，、:：]/.test(name) || occurrences(name, " ") > 4);
  const [comma, semicolon] = isChinese(named.join("")) ? ["、", "；"] : [", ", "; "];
  const text = named.join(arePhrases ? semicolon : comma);
  return names.length > named.length ? closeEnumeration(text) : closeSentence(text);
}
