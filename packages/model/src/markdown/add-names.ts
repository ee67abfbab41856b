import { isMap, isNode, isScalar, isSeq, type Pair, parseDocument, type Scalar, type YAMLMap } from "yaml";
import type { Edit } from "../apply-edits.ts";
import { cutFrontmatter } from "./frontmatter.ts";

/** A top-level key of the frontmatter, with all that stands under it. */
interface Entry {
  start: number;
  text: string;
}

/** Each entry is parsed alone, since another may be one that only a forgiving reader takes. */
export function findEntry(text: string, key: string): Entry | undefined {
  const { yaml = "", end = 0 } = cutFrontmatter(text) ?? {};
  const found = new RegExp(String.raw`^(["']?)${key}\1[ \t]*:[^\n]*\n(?:(?:[ \t#}\]-][^\n]*)?\n)*`, "m").exec(yaml);
  return found ? { start: end - yaml.length + found.index, text: found[0] } : undefined;
}

/**
 * The edit that adds names to a top-level key, or to one under it, in the style that the value has. A new value is one
 * string. Nothing if what stands there is no list of names.
 */
export function addNames(text: string, path: [string] | [string, string], names: string[]): Edit | undefined {
  const [top, inner] = path;
  const entry = findEntry(text, top);
  if (!entry) {
    const lines = `${top}:${inner ? `\n  ${inner}:` : ""} ${quoted(names)}\n`;
    const end = cutFrontmatter(text)?.end;
    return end === undefined ? insert(0, `---\n${lines}---\n`) : insert(end, lines);
  }
  const { contents, errors } = parseDocument(entry.text);
  const pair = errors.length === 0 && isMap(contents) ? contents.items[0] : undefined;
  const edit = pair && (inner ? addUnder(entry.text, pair, inner, names) : addTo(entry.text, pair, names, false));
  return edit && { ...edit, start: entry.start + edit.start, end: entry.start + edit.end };
}

function addUnder(yaml: string, holder: Pair, key: string, names: string[]): Edit | undefined {
  const { value } = holder;
  if (isBlank(value)) return insert(yaml.indexOf("\n") + 1, `  ${key}: ${quoted(names)}\n`);
  if (!isMap(value)) return undefined;
  const pair = value.items.find((item) => isScalar(item.key) && item.key.value === key);
  return pair ? addTo(yaml, pair, names, value.flow === true) : addKey(yaml, value, key, names);
}

function addKey(yaml: string, map: YAMLMap, key: string, names: string[]): Edit {
  const [start, end] = spanOf(map);
  // Some hosts read a mapping in braces as JSON.
  if (map.flow) return insert(start + 1, `"${key}": ${quoted(names)}${map.items.length > 0 ? ", " : ""}`);
  return insert(nextLine(yaml, end), `${indentAt(yaml, start)}${key}: ${quoted(names)}\n`);
}

function addTo(yaml: string, { key, value }: Pair, names: string[], isInBraces: boolean): Edit | undefined {
  if (isBlank(value)) return insert(yaml.indexOf(":", spanOf(key)[1]) + 1, ` ${quoted(names)}`);
  const [start, end] = spanOf(value);
  if (isSeq(value)) {
    const items = names.map((name) => JSON.stringify(name));
    const last = value.items.at(-1);
    if (value.flow)
      return last ? insert(spanOf(last)[1], `, ${items.join(", ")}`) : insert(start + 1, items.join(", "));
    return insert(nextLine(yaml, end), items.map((item) => `${indentAt(yaml, start)}- ${item}\n`).join(""));
  }
  if (!isScalar(value)) return undefined;
  if (value.value === null) return { start, end, text: quoted(names) };
  if (typeof value.value !== "string") return undefined;
  // A comma would end a bare value there.
  if (isInBraces && value.type === "PLAIN") return { start, end, text: quoted([value.value, ...names]) };
  return addToString(yaml, value as Scalar<string>, names);
}

function addToString(yaml: string, scalar: Scalar<string>, names: string[]): Edit {
  const { type, value } = scalar;
  const isQuoted = type === "QUOTE_DOUBLE" || type === "QUOTE_SINGLE";
  // The string may itself hold a list in brackets.
  const before = yaml.slice(0, spanOf(scalar)[1] - (isQuoted ? 1 : 0)).trimEnd();
  const at = before.length - (/^\s*\[.*\]\s*$/s.test(value) ? 1 : 0);
  const added = `${/^[\s[\]]*$/.test(value) ? "" : ", "}${names.join(", ")}`;
  if (type === "QUOTE_DOUBLE") return insert(at, JSON.stringify(added).slice(1, -1));
  return insert(at, isQuoted ? added.replaceAll("'", "''") : added);
}

function isBlank(value: unknown): boolean {
  return value === null || (isScalar(value) && value.value === null && value.source === "");
}

function spanOf(node: unknown): [start: number, end: number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return [start, end];
}

function nextLine(yaml: string, offset: number): number {
  return yaml.indexOf("\n", yaml.slice(0, offset).trimEnd().length) + 1;
}

function indentAt(yaml: string, offset: number): string {
  return " ".repeat(offset - yaml.lastIndexOf("\n", offset) - 1);
}

function quoted(names: string[]): string {
  return JSON.stringify(names.join(", "));
}

function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}
