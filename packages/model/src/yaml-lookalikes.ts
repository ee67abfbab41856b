import type { Position } from "./diagnostic.ts";

/** A character that passes for YAML's own to the eye, but that YAML takes for text. */
export interface Lookalike extends Position {
  found: string;
}

const SUSPECT = /[^\S \t\n]|[\p{Cf}“”‘’„：，]/u;
const GAP = String.raw`[\s\p{Cf}]`;
const INVISIBLE = String.raw`\p{Cf}{0,9}`;
/** Indentation and a dash, then a key with its colon. */
const LEAD = new RegExp(String.raw`^${GAP}*(?:-${INVISIBLE}\s${GAP}*)?`, "u");
const KEY = new RegExp(String.raw`^(?:\w[\w.\p{Cf}-]{0,99}|"[^"]*"|“[^”]*”)\s*:${INVISIBLE}(?:\s${GAP}*|$)`, "u");
const WIDE_KEY = /^[a-z][\w-]*：\s*/;
/** Around one word only. A sentence in curly quotes is a quotation. */
const CURLY_WORD = /^[“”„‘]([^\s“”‘’"\\]+)[“”’](?=$|\s+#)/u;
/** After anything else, such as a sentence or an open quote, a stray space may be part of the text. */
const WHOLE_VALUE = /^(?:[^\s"']*|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')$/;
const FLOW_TOKEN = /"(?:[^"\\]|\\.)*"?|'[^']*'?|[“„‘][^“”‘’"\\]*[“”’](?=\s*[,，\]}:])|[^\s,，[\]{}][^,[\]{}]*|./gsu;
/** What is under these is text, whatever it looks like. */
const PROSE_KEY = /^(?:description|title|subject|when_to_use|argument-hint)\W/;

/**
 * Puts plain characters where a word processor, a web page or a Chinese keyboard has left their lookalikes in the
 * structure of YAML. The text of values is left alone, and lines keep their numbers.
 */
export function mendLookalikes(yaml: string): { yaml: string; lookalikes: Lookalike[] } {
  if (!SUSPECT.test(yaml)) return { yaml, lookalikes: [] };
  const lookalikes: Lookalike[] = [];
  let textBelow = Infinity;
  const lines = yaml.split("\n").map((typed, index) => {
    if (typed.search(/[^ ]|$/) > textBelow || /^[ \t]*(?:#|$)/.test(typed)) return typed;
    const { line, opensTextAt } = mendLine(typed);
    textBelow = opensTextAt;
    if (line !== typed) lookalikes.push(firstChange(typed, line, index + 1));
    return line;
  });
  return { yaml: lines.join("\n"), lookalikes };
}

/** Tabs cannot indent YAML. Where nothing else indents it, each can only mean one level. */
export function expandTabs(yaml: string): string {
  return /^ +\S|^ +\t/m.test(yaml) ? yaml : yaml.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** `opensTextAt` is the indentation past which the next lines are the rest of this one's value. */
function mendLine(typed: string): { line: string; opensTextAt: number } {
  const lead = LEAD.exec(typed)?.[0] ?? "";
  const rest = typed.slice(lead.length);
  // After a dash, `note：text` is as likely an item as a key.
  const key = (KEY.exec(rest) ?? (lead.includes("-") ? null : WIDE_KEY.exec(rest)))?.[0] ?? "";
  const value = rest.slice(key.length);
  if (key === "" && !lead.includes("-")) return { line: value === "" ? "" : typed, opensTextAt: Infinity };

  const isProse = PROSE_KEY.test(key) && !/^["']/.test(value);
  const plainKey = plainGaps(key).replace(/^“(.*)”/, '"$1"');
  const head = plainGaps(lead) + (WIDE_KEY.test(key) ? plainKey.replace(/： ?/, ": ") : plainKey);
  const opensText = isProse || !/^(?:$|#|&\S+$)/.test(value);
  const indent = key === "" ? head.indexOf("-") : plainGaps(lead).length;
  return { line: head + (isProse ? value : mendValue(value)), opensTextAt: opensText ? indent : Infinity };
}

function plainGaps(text: string): string {
  return text.replace(/\p{Cf}/gu, "").replace(/[^\S\t]/g, " ");
}

function mendValue(typed: string): string {
  let end = typed.length;
  while (end > 0 && /[\s\u200b\u200e\u200f\u2060]/.test(typed.charAt(end - 1))) end--;
  const [value, trail] = [typed.slice(0, end), typed.slice(end)];
  const isFlow = /^[[{].*[\]}]$/.test(value);
  const mended = isFlow ? value.replace(FLOW_TOKEN, mendFlowToken) : value.replace(CURLY_WORD, '"$1"');
  return mended + (isFlow || WHOLE_VALUE.test(value) ? plainGaps(trail) : trail);
}

function mendFlowToken(token: string): string {
  if (/^[“„‘][^“”‘’"\\]*[“”’]$/.test(token)) return `"${token.slice(1, -1)}"`;
  return token.length === 1 ? plainGaps(token).replace("，", ",") : token;
}

function firstChange(typed: string, mended: string, line: number): Lookalike {
  let offset = 0;
  while (typed[offset] === mended[offset]) offset++;
  const code = typed.codePointAt(offset) ?? 0;
  const character = String.fromCodePoint(code);
  const name = /\p{Cf}/u.test(character) ? "an invisible character" : /\s/.test(character) ? "an odd space" : character;
  return { line, column: offset + 1, found: `${name} (U+${code.toString(16).toUpperCase().padStart(4, "0")})` };
}
