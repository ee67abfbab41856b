import type { Position } from "@skillpress/model/diagnostic";
import { splitGlobs } from "@skillpress/model/hosts/globs";

/** A value that is not valid YAML as typed, but whose meaning is plain. */
export interface Repair extends Position {
  key: string;
  lastLine: number;
  /** What the author meant, as one line of valid YAML that stands for all of these. */
  mended: string;
  cause: string;
  hint: string;
}

type Meaning = Pick<Repair, "cause" | "hint"> & { quoted: string };

/** Their values are text, even where YAML would read `[file]` as a list or `true` as a boolean. */
export const TEXT_KEYS = new Set([
  "name",
  "title",
  "description",
  "version",
  "argument-hint",
  "when_to_use",
  "subject",
]);

const ENTRY = /^(\s*(?:- +)?)([\p{L}\p{N}_][\p{L}\p{N}_.-]*):(?:[ \t]+|$)/u;
/** `name:deploy`. A slash after the colon makes it a URL. */
const NO_SPACE = /^([a-z][\w-]*):(?=[^\s/:])/;
const ITEM = /^(\s*)- +(?=\S)/;
const OPENS_BLOCK_SCALAR = /^(?:\s*- +|[^:]+:[ \t]+)[|>][+\-\d]*\s*(?:#.*)?$/;
/** `user:` and `assistant:` are the turns of an example dialogue. */
const LOOKS_LIKE_KEY = /^\s*(?!user:|assistant:)[a-z][\w-]*:(?:\s|$)/;
const OPENING_TAG = /^<([a-z]+)>/;
const INDICATOR = /^[`@%*&!|>,?\]}-]/;

/**
 * Quotes each value that YAML would refuse and that can only have been meant as text. Lines keep their numbers.
 * `isValid` says whether one `key: value` or `- item` entry parses on its own.
 */
export function repairYaml(yaml: string, isValid: (entry: string) => boolean): { yaml: string; repairs: Repair[] } {
  const lines = yaml.split("\n");
  const repairs: Repair[] = [];
  const closingLines = findClosingTags(lines);
  let key = "";
  for (let index = 0; index < lines.length; index++) {
    const first = index;
    const line = (lines[first] ?? "").replace(NO_SPACE, "$1: ");
    const entry = ENTRY.exec(line);
    const [prefix, lead = ""] = entry ?? ITEM.exec(line) ?? [];
    if (entry && line !== lines[first]) {
      repairs.push(separatorRepair(entry[2] ?? "", first + 1, line));
      lines[first] = line;
    }
    if (OPENS_BLOCK_SCALAR.test(line)) {
      index = lastLineOfValue(lines, closingLines, first, entry ? lead.length : line.search(/\S/));
      continue;
    }
    if (prefix === undefined) continue;
    key = entry?.[2] ?? key;
    const head = line.slice(prefix.length);
    const isText = entry !== null && TEXT_KEYS.has(key);
    const opensNested = head === "" ? !isText || /^\s*- /.test(lines[first + 1] ?? "") : /^[#&!]\S*$|^# /.test(head);
    // `!dist/**` is a glob, and no tag.
    if (opensNested && !(head.startsWith("!") && (isText || /[*/.]/.test(head)))) continue;

    index = lastLineOfValue(lines, closingLines, first, lead.length);
    const rest = lines.slice(first + 1, index + 1);
    if (isValid([(entry ? "key: " : "- ") + head, ...rest].join("\n")) || hidesKey(head, rest)) continue;
    const meant = meaningOf(fold([head, ...rest]), isText);
    if (!meant) continue;
    const { quoted, cause, hint } = meant;
    const mended = `${prefix}${/\s$/.test(prefix) ? "" : " "}${quoted}`;
    if (repairs.at(-1)?.line === first + 1) repairs.pop();
    repairs.push({ key, line: first + 1, column: prefix.length + 1, lastLine: index + 1, mended, cause, hint });
    lines.fill("", first, index + 1);
    lines[first] = mended;
  }
  return { yaml: lines.join("\n"), repairs };
}

/** As YAML joins a value's lines: with a space, or a line end for each blank line between them. */
function fold(lines: string[]): string {
  const text = lines.map((line) => line.trim()).join("\n");
  return text.trim().replace(/\n(\n*)/g, (_, blanks: string) => blanks || " ");
}

function separatorRepair(key: string, line: number, mended: string): Repair {
  const cause = "follows its colon without a space";
  const hint = "Put a space after the colon.";
  return { key, line, column: key.length + 1, lastLine: line, mended, cause, hint };
}

/** A value runs over the lines indented below it, and over `<example>` blocks, which authors leave unindented. */
function lastLineOfValue(lines: string[], closingLines: Map<number, number>, first: number, indent: number): number {
  let last = first;
  for (let index = first + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (line.trim() === "" || /^\s*#/.test(line)) continue;
    if (OPENING_TAG.test(line)) {
      const closing = closingLines.get(index);
      if (closing === undefined) break;
      index = closing;
    } else if (line.search(/\S/) <= indent) break;
    last = index;
  }
  return last;
}

/** For each line that starts with a tag, the first line from there on that closes it. */
function findClosingTags(lines: string[]): Map<number, number> {
  const [closingLines, nextClosing] = [new Map<number, number>(), new Map<string | undefined, number>()];
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index] ?? "";
    for (const [, tag] of line.matchAll(/<\/([a-z]+)>/g)) nextClosing.set(tag, index);
    const closing = nextClosing.get(OPENING_TAG.exec(line)?.[1]);
    if (closing !== undefined) closingLines.set(index, closing);
  }
  return closingLines;
}

/** An indented `tools: Read` below a value may be more text, or a key indented by mistake. Guessing could lose it. */
function hidesKey(head: string, rest: string[]): boolean {
  const lines = [head, ...rest].map((line) => line.slice(Math.max(0, line.search(/<[a-z]+>/))));
  const closingLines = findClosingTags(lines);
  for (let index = 0; index < lines.length; index = (closingLines.get(index) ?? index) + 1) {
    if (LOOKS_LIKE_KEY.test(rest[index - 1] ?? "")) return true;
  }
  return false;
}

function asText(text: string, cause: string): Meaning {
  return {
    quoted: JSON.stringify(text),
    cause,
    hint: "Put the whole value in single quotes, doubling any that it holds.",
  };
}

function meaningOf(typed: string, isText: boolean): Meaning | undefined {
  const opener = typed[0] ?? "";
  if (opener === '"' || opener === "'") return meaningOfQuoted(typed, opener);
  if (opener === "[" || opener === "{") return meaningOfBracketed(typed, isText);
  if (INDICATOR.test(typed)) return asText(typed, `starts with "${opener}"`);
  if (/:(?:\s|$)/.test(typed)) return asText(typed, 'holds ": "');
  return asText(typed, /(?:^|\s)#/.test(typed) ? 'goes on after a " #"' : "runs over lines that are not indented");
}

/** `[file] [mode]` is text and `[@a, *.ts]` a list; `[Read, Grep` and `[a, "b]` are lists with a mistake in them. */
function meaningOfBracketed(typed: string, isText: boolean): Meaning | undefined {
  // Braces are a mapping, unless they are part of a glob.
  const globs = /^\[([^[\]#:]*[*./]\{[^[\]#:]*)\]$/.exec(typed)?.[1];
  const items = globs ? splitGlobs(globs) : /^\[([^[\]{}#]*)\]$/.exec(typed)?.[1]?.split(",");
  const words = items?.map((item) => item.trim().replace(/^(["'])([^\\]*)\1$/, "$2"));
  if (!isText && words?.every((word) => /^[^"']+$/.test(word))) {
    return { quoted: JSON.stringify(words), cause: "has an item that needs quotes", hint: "Put each item in quotes." };
  }
  const end = endOfBrackets(typed);
  const goesOn = end !== undefined && /^\s*[^\s\]},#]/.test(typed.slice(end));
  return goesOn || (isText && end !== undefined) ? asText(typed, `starts with "${typed[0]}"`) : undefined;
}

function endOfBrackets(typed: string): number | undefined {
  let depth = 0;
  for (const { 0: bracket, index } of typed.matchAll(/[[\]{}]/g)) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth === 0) return index + 1;
  }
  return undefined;
}

function meaningOfQuoted(typed: string, quote: string): Meaning | undefined {
  const inner = typed.slice(1, -1);
  const next = inner.search(quote === '"' ? /(?<!\\)"/ : /'/);
  // In `"a" or "b"` the second quote closes a word; in `"say "hi" now"` and `'it's'` the outer pair wraps the value.
  const closesWord = next >= 0 && /\S/.test(inner[next - 1] ?? "") && !/[\p{L}\p{N}]/u.test(inner[next + 1] ?? "");
  if (typed.length > 1 && typed.endsWith(quote) && !closesWord) {
    const cause = next >= 0 ? "has quotes inside its quotes" : "has a backslash inside double quotes";
    return asText(inner.replaceAll(`\\${quote}`, quote), cause);
  }
  return closesWord ? asText(typed, "goes on after its closing quote") : undefined;
}
