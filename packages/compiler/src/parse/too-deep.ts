import { outsideFences } from "@skillpress/model/markdown/fences";
import type { Lines } from "@skillpress/model/markdown/lines";
import { LIMITS } from "../limits.ts";

/** Where text first nests past the limit, and what nests there. */
export interface TooDeep {
  offset: number;
  what: string;
}

const BULLET = String.raw`(?:[-+*]|\d{1,9}[.)])[ \t]`;
const CONTAINER = String.raw`(?:[ \t]{0,4}(?:>|${BULLET}|\[\^[^\s\]]{1,999}\]:))`;
const RULE = String.raw`(?:[ \t]*>){0,${LIMITS.nesting}}[ \t]*(?:-[- \t]*|\*[* \t]*)$`;
const DEEP_LINE = new RegExp(
  String.raw`(?:(?!${RULE})${CONTAINER}{${LIMITS.nesting + 1}}|[ \t]{${LIMITS.nesting * 4}}[ \t]*${BULLET})`,
  "my",
);
/** A blank line, a table row or a list item. */
const BLOCK_START = new RegExp(String.raw`\n[ \t]*(?:\n|\||${BULLET})`, "g");
/** Escapes and code spans are matched so as to be passed over. */
const DELIMITERS = /\\.|`[^`\n]*`|[[\]]|\*+|_+|~+/g;
/** Each level takes two marks, so nearly every paragraph has too few to need a closer look. */
const ENOUGH_MARKS = new RegExp(String.raw`^(?:[^[\]*_~]*[[\]*_~]){${2 * LIMITS.nesting}}`);
const WORD = /[\p{L}\p{N}]/u;

/** Runs before any parser, since deep nesting is what makes one slow or exhausts its stack. */
export function findTooDeep(lines: Lines): TooDeep | undefined {
  const { text } = lines;
  for (let line = 1, offset = 0; offset < text.length; offset = lines.offset(++line)) {
    if (lines.offset(line + 1) - offset <= LIMITS.nesting) continue;
    DEEP_LINE.lastIndex = offset;
    if (DEEP_LINE.test(text)) return { offset, what: "Quotes or lists" };
  }
  for (const [start, end] of outsideFences(text)) {
    const prose = text.slice(start, end);
    if (!hasEnoughMarks(prose)) continue;
    for (let from = 0; from < prose.length; ) {
      BLOCK_START.lastIndex = from;
      const to = BLOCK_START.test(prose) ? BLOCK_START.lastIndex : prose.length;
      const found = findDeepSpan(prose.slice(from, to));
      if (found) return { ...found, offset: start + from + found.offset };
      from = to;
    }
  }
  return undefined;
}

function hasEnoughMarks(text: string): boolean {
  return text.length >= 2 * LIMITS.nesting && ENOUGH_MARKS.test(text);
}

/** Only pairs count: a pasted log may open any number of brackets that it never closes. */
function findDeepSpan(paragraph: string): TooDeep | undefined {
  if (!hasEnoughMarks(paragraph)) return undefined;
  /** For each delimiter still open, how deep the pairs inside it go. */
  const open: Record<string, number[]> = { "[": [], "*": [], _: [], "~": [] };
  for (const { 0: run, index: offset } of paragraph.matchAll(DELIMITERS)) {
    const mark = run === "]" ? "[" : run.charAt(0);
    const depths = open[mark];
    if (!depths) continue;
    const [before, after] = [paragraph[offset - 1] ?? " ", paragraph[offset + run.length] ?? " "];
    if (mark === "_" && WORD.test(before) && WORD.test(after)) continue;
    const startsWord = !WORD.test(before) && WORD.test(after);
    const closes = depths.length > 0 && (mark === "[" ? run === "]" : /\S/.test(before) && !startsWord);
    const opens = mark === "[" ? run === "[" : /\S/.test(after);
    // `**` is one level.
    for (let level = 0; level < run.length; level += 2) {
      if (closes && close(depths) > LIMITS.nesting) {
        return { offset, what: mark === "[" ? "Brackets" : "Emphasis marks" };
      }
      if (!closes && opens) depths.push(0);
    }
  }
  return undefined;
}

/** Returns the depth of the pair that was closed. */
function close(depths: number[]): number {
  const depth = (depths.pop() ?? -1) + 1;
  if (depths.length > 0) depths.push(Math.max(depths.pop() ?? 0, depth));
  return depth;
}
