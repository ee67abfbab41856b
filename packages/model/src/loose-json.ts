import { parseJson } from "./formats/manifest.ts";

export interface LooseJson {
  /** What stands at the top level, and the line on which each starts. */
  values: { value: unknown; line: number }[];
  /** The line of the first value that is not JSON. Nothing after it is read. */
  brokenLine?: number;
}

/** A string in either sort of quotes, a comment, a word or one other character. Unclosed ones run to their end. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"?|[“”][^“”\n]*[“”]?|(?:\/\/|#)[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|[\w.+-]+|[\s\S]/g;
const PLAIN: Record<string, string> = { "，": ",", "：": ":" };

/**
 * Reads JSON as people and models write it: any number of values, with comments, trailing commas, curly quotes, wide
 * punctuation and invisible characters between them. Text inside a string is never changed.
 */
export function readLooseJson(text: string): LooseJson {
  const values: LooseJson["values"] = [];
  let tokens: string[] = [];
  let [line, start, depth] = [1, 1, 0];
  for (const [typed] of text.matchAll(TOKEN)) {
    if (tokens.length === 0) start = line;
    line += typed.split("\n").length - 1;
    const token = plainToken(typed);
    if (token === "" || (token === "," && depth === 0)) continue;
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") {
      depth--;
      if (tokens.at(-1) === ",") tokens.pop();
    }
    tokens.push(token);
    if (depth > 0) continue;
    const value = parseJson(tokens.join(" "));
    if (value === undefined) break;
    values.push({ value, line: start });
    tokens = [];
  }
  return { values, ...(tokens.length > 0 && { brokenLine: start }) };
}

function plainToken(typed: string): string {
  const isComment = typed.startsWith("/*") ? typed.endsWith("*/") : /^(?:#|\/\/)/.test(typed);
  if (isComment || /^[\s\p{Cf}]/u.test(typed)) return "";
  return /^[“”].*[“”]$/.test(typed) ? `"${typed.slice(1, -1)}"` : (PLAIN[typed.charAt(0)] ?? typed);
}

/** The keys of a hand-written entry may be in any case. One in lower case wins. */
export function withLowerCaseKeys(entry: Record<string, unknown>): Record<string, unknown> {
  return { ...Object.fromEntries(Object.entries(entry).map(([key, value]) => [key.toLowerCase(), value])), ...entry };
}
