import type { Position } from "@skillpress/model/diagnostic";

/** A value that is not valid YAML as typed, but whose meaning is plain. */
export interface Repair extends Position {
  key: string;
  lastLine: number;
  /** What the author meant. */
  text: string;
  cause: string;
}

const ENTRY = /^(\s*(?:- +)?)([\p{L}\p{N}_][\p{L}\p{N}_.-]*):[ \t]+(?=\S)/u;
const LOOKS_LIKE_KEY = /^\s*[a-z][\w-]*:(?:\s|$)/;

/**
 * Quotes each value that YAML would refuse and that can only have been meant as text. Lines keep their numbers.
 * `isValid` says whether one `key: value` entry parses on its own.
 */
export function repairYaml(yaml: string, isValid: (entry: string) => boolean): { yaml: string; repairs: Repair[] } {
  const lines = yaml.split("\n");
  const repairs: Repair[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [prefix, lead = "", key = ""] = ENTRY.exec(lines[index] ?? "") ?? [];
    if (prefix === undefined) continue;
    const head = (lines[index] ?? "").slice(prefix.length);
    const first = index;
    index = lastLineOfValue(lines, first, lead.length);
    const rest = lines.slice(first + 1, index + 1);
    if (/^[|>][+\-\d]*\s*(?:#.*)?$|^[#&!]\S*$|^# /.test(head)) continue;
    if (isValid([`key: ${head}`, ...rest].join("\n")) || hidesKey(head, rest)) continue;

    const meant = meaningOf(
      [head, ...rest]
        .map((line) => line.trim())
        .filter(Boolean)
        .join(" "),
    );
    if (!meant) continue;
    repairs.push({ key, line: first + 1, column: prefix.length + 1, lastLine: index + 1, ...meant });
    lines.fill("", first, index + 1);
    lines[first] = prefix + JSON.stringify(meant.text);
  }
  return { yaml: lines.join("\n"), repairs };
}

/** A value runs over the lines indented below it, and over `<example>` blocks, which authors leave unindented. */
function lastLineOfValue(lines: string[], first: number, indent: number): number {
  let last = first;
  for (let index = first + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (line.trim() === "" || /^\s*#/.test(line)) continue;
    const tag = /^<([a-z]+)>/.exec(line)?.[1];
    if (tag) {
      while (index < lines.length && !lines[index]?.includes(`</${tag}>`)) index++;
      if (index === lines.length) break;
    } else if (line.search(/\S/) <= indent) break;
    last = index;
  }
  return last;
}

/** An indented `tools: Read` below a value may be more text, or a key indented by mistake. Guessing could lose it. */
function hidesKey(head: string, rest: string[]): boolean {
  const outsideTags = [head, ...rest].join("\n").replace(/<([a-z]+)>.*?<\/\1>/gs, "");
  return outsideTags
    .split("\n")
    .slice(1)
    .some((line) => LOOKS_LIKE_KEY.test(line));
}

function meaningOf(typed: string): Pick<Repair, "text" | "cause"> | undefined {
  const opener = typed[0] ?? "";
  if (opener === '"' || opener === "'") return meaningOfQuoted(typed, opener);
  if (opener === "[" || opener === "{") {
    // `[file] [mode]` is text; `[Read, Grep` and `[a, "b]` are lists with a mistake in them.
    const isText = /^(?:\[[^\]]*\]|\{[^}]*\})\s*[^\s\]},#]/.test(typed) || /^\[[^,"']*\]$/.test(typed);
    return isText ? { text: typed, cause: `starts with "${opener}"` } : undefined;
  }
  if (/^[`@%*&!|>,?\]}-]/.test(typed)) return { text: typed, cause: `starts with "${opener}"` };
  return { text: typed, cause: /:(?:\s|$)/.test(typed) ? 'holds ": "' : "runs over lines that are not indented" };
}

function meaningOfQuoted(typed: string, quote: string): Pick<Repair, "text" | "cause"> | undefined {
  const inner = typed.slice(1, -1);
  const next = inner.indexOf(quote);
  // In `"a" or "b"` the second quote closes a word; in `"say "hi" now"` and `'it's'` the outer pair wraps the value.
  const closesWord = next >= 0 && /\S/.test(inner[next - 1] ?? "") && !/[\p{L}\p{N}]/u.test(inner[next + 1] ?? "");
  if (typed.length > 1 && typed.endsWith(quote) && !closesWord) {
    return { text: inner, cause: next >= 0 ? "has quotes inside its quotes" : "has a backslash inside double quotes" };
  }
  return closesWord ? { text: typed, cause: "goes on after its closing quote" } : undefined;
}
