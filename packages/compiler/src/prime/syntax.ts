import type { LineRange } from "@skillpress/model/atom";
import type { Position } from "@skillpress/model/diagnostic";
import type { YamlValue } from "../parse/yaml-mapping.ts";

/** A value in the shape that frontmatter has, and where it starts. */
export interface PrimeValue {
  value: YamlValue;
  at: Position;
  /** A mapping's values by key, or a list's by index. */
  parts?: Map<string | number, PrimeValue>;
}

/** One `kind Name { ... }`. */
export interface PrimeAtom {
  kind: string;
  name: string;
  at: Position;
  lines: LineRange;
  /** As written, from the kind to the closing brace. */
  text: string;
  fields: PrimeValue;
}

const WORD = String.raw`[^\s:：,{}[\]"]{1,200}`;
const QUOTED = String.raw`"[^"\n]{0,200}"`;

/** `kind Name {`. */
export const ATOM_HEAD = new RegExp(
  String.raw`(?!//)(${WORD})[^\S\n]+(${QUOTED}|${WORD})(?:[^\S\n]*//[^\n]*\n)?\s*\{`,
  "y",
);
export const KEY = new RegExp(String.raw`(${QUOTED}|${WORD})[^\S\n]*[:：]`, "y");
/** A key that follows a value on its line. The space after its colon tells it from a URL or a time. */
export const NEXT_KEY = new RegExp(String.raw`[^\S\n]*(?:${QUOTED}|${WORD}):[\s"[{]`, "y");
export const LINE_END = /[^\S\n]*(?:\n|\/\/|$)/y;
/** What may follow a whole value. */
export const SEPARATOR = /[^\S\n]*(?:[\n,，\]}]|\/\/|$)/y;

export function unquote(word: string): string {
  return word.startsWith('"') ? word.slice(1, -1) : word.replace(/\p{Cf}/gu, "");
}
