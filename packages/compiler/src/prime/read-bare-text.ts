import type { Cursor } from "./cursor.ts";
import { dedent, takeDeeperLines } from "./read-strings.ts";
import { LINE_END, NEXT_KEY } from "./syntax.ts";

/** The list or mapping that a value stands in. */
export interface Container {
  closer: "]" | "}";
  /** The line that it opens on. */
  line: number;
}

/** Quoted text and code keep their commas, brackets and slashes. A quote after a digit is inches. */
const SPAN = /(?<!\w)"[^"\n]*"|`[^`\n]*`|“[^“”\n]*”/y;
/** Before anything else, a wide comma is part of a Chinese sentence. */
const NEXT_REFERENCE = / ?[@“]/y;
const GAP = /[^\S\n]+/y;
const ONLY_CLOSERS = /[ \t\u00a0,\]}]{0,200}(?:\n|\/\/|$)/y;
const CLOSING_LINE = /\n[^\S\n]*([)\]}])/y;

/**
 * Reads a number, word or id, or any other text up to the end of its line or of its place in a container.
 * The text begins at `start`, which may be behind the cursor: nothing is read twice.
 */
export function readBareText(cursor: Cursor, { closer, line }: Container, start: number): string {
  const isInline = cursor.position().line === line;
  const open = [0, 0, 0];
  let isOneWord = start === cursor.offset;
  for (let next = cursor.next; next !== "" && next !== "\n"; next = cursor.next) {
    const isNested = open.some((count) => count > 0);
    if (cursor.take(GAP)) {
      // Only after a space, so that a URL stays whole.
      if (cursor.peek(LINE_END)) break;
      if (closer === "}" && isInline && isOneWord && !isNested && cursor.peek(NEXT_KEY)) break;
      isOneWord = false;
      continue;
    }
    if (cursor.take(SPAN)) continue;
    const after = cursor.offset + 1;
    if (next === "，" && closer === "]" && cursor.peek(NEXT_REFERENCE, after)) break;
    if (next === "," && !isNested) {
      const startsField = (isInline || isOneWord) && cursor.peek(NEXT_KEY, after);
      if (closer === "]" || startsField || cursor.peek(ONLY_CLOSERS, after)) break;
    }
    const [opens, closes] = ["([{".indexOf(next), ")]}".indexOf(next)];
    if (opens >= 0) open[opens] = (open[opens] ?? 0) + 1;
    else if (open[closes]) open[closes]--;
    else if (next === closer && (closer === "]" || isInline || cursor.peek(ONLY_CLOSERS, after))) break;
    else if (next === "}" && closer === "]" && cursor.peek(ONLY_CLOSERS, after)) break;
    cursor.offset++;
  }
  const text = cursor.text.slice(start, cursor.offset).trimEnd();
  return /[([{]$/.test(text) && cursor.peek(LINE_END) ? text + readBracketed(cursor) : text;
}

/** Text such as `enum [` runs on through the lines indented under it, to its closing bracket. */
function readBracketed(cursor: Cursor): string {
  const inner = takeDeeperLines(cursor);
  if (inner.every((line) => line.trim() === "")) return "";
  const closer = cursor.take(CLOSING_LINE)?.[1] ?? [];
  return ["", ...dedent(inner).map((line) => line && `  ${line}`)].concat(closer).join("\n");
}
