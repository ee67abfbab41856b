import type { Cursor } from "./cursor.ts";
import { SEPARATOR } from "./syntax.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };
const BLOCK_QUOTES = '"""';

/** Reads `"text"`. Returns nothing, and stays put, if it is never closed. */
export function readQuoted(cursor: Cursor): string | undefined {
  const { text, offset } = cursor;
  let end = offset + 1;
  while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
  const inner = text.slice(offset + 1, end);
  // A string may span lines, but a later quote with text after it is the opening of another string.
  if (end >= text.length || (inner.includes("\n") && !cursor.peek(SEPARATOR, end + 1))) return undefined;
  cursor.offset = end + 1;
  // Any other backslash stays, as in a regular expression or a Windows path.
  return inner.replace(/\\(["\\nt])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** Reads a `"""` block, which has no escapes. Returns nothing, and stays put, if it is never closed. */
export function readQuotedBlock(cursor: Cursor): string | undefined {
  const start = cursor.offset + BLOCK_QUOTES.length;
  let end = cursor.text.indexOf(BLOCK_QUOTES, start);
  if (end < 0) return undefined;
  // The text may itself end in a quote.
  while (cursor.text[end + BLOCK_QUOTES.length] === '"') end++;
  cursor.offset = end + BLOCK_QUOTES.length;
  const [first = "", ...rest] = cursor.text.slice(start, end).split("\n");
  return joinLines([first.trim(), ...dedent(rest)]);
}

/** Reads the lines below the cursor's that are indented further than it. */
export function readIndentedBlock(cursor: Cursor): string {
  return joinLines(dedent(takeDeeperLines(cursor)));
}

/** Leaves the cursor at the end of the last line taken. */
export function takeDeeperLines(cursor: Cursor): string[] {
  const { lines } = cursor;
  const { line } = cursor.position();
  const indent = cursor.indentOf(line);
  const taken: string[] = [];
  for (let at = line + 1; at <= lines.count && (lines.isBlank(at) || cursor.indentOf(at) > indent); at++)
    taken.push(lines.at(at));
  cursor.offset = lines.offset(line + taken.length);
  cursor.takeLine();
  return taken;
}

export function dedent(lines: readonly string[]): string[] {
  const indents = lines.map((line) => line.search(/\S/));
  const margin = indents.reduce((least, indent) => (indent < 0 ? least : Math.min(least, indent)), Infinity);
  return lines.map((line, index) => (indents[index] === -1 ? "" : line.slice(margin)));
}

function joinLines(lines: readonly string[]): string {
  return lines.join("\n").replace(/^\n+/, "").trimEnd();
}
