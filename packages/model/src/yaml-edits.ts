import { isMap, isNode, type Pair, parseDocument, type YAMLMap } from "yaml";
import type { Edit } from "./apply-edits.ts";

// Edits to a user's YAML that leave its comments, order and quotes as they are.

/** Nothing if the text is no mapping, such as one with only comments. */
export function topMapping(text: string): YAMLMap | undefined {
  const top = parseDocument(text, { schema: "failsafe", uniqueKeys: false }).contents;
  return isMap(top) ? top : undefined;
}

/** Gives a top-level key a value, which is YAML on one line. */
export function setKey(text: string, key: string, value: string): Edit {
  const top = topMapping(text);
  if (!top) return append(text, `${key}: ${value}`);
  const existing = top.items.find((item) => String(item.key) === key);
  return existing ? setValue(existing, value) : addEntry(text, top, `${key}: ${value}`);
}

export function setValue(pair: Pair, value: string): Edit {
  const { start, end } = spanOf(pair.value);
  return { start, end, text: start === end ? ` ${value}` : value };
}

export function append(text: string, lines: string): Edit {
  return insert(text.length, `${text === "" || text.endsWith("\n") ? "" : "\n"}${lines}\n`);
}

export function addEntry(text: string, map: YAMLMap, line: string): Edit {
  const last: Pair | undefined = map.items.at(-1);
  if (!last) return insert(spanOf(map).start + 1, line);
  const { end } = spanOf(last.value ?? last.key);
  return map.flow ? insert(end, `, ${line}`) : insert(endOfLine(text, end - 1), `\n${indentOf(text, map)}${line}`);
}

function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function spanOf(node: unknown): { start: number; end: number } {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return { start, end };
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export function indentOf(text: string, map: YAMLMap): string {
  const { start } = spanOf(map.items[0]?.key);
  return " ".repeat(start - (text.slice(0, start).lastIndexOf("\n") + 1));
}
