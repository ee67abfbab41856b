import { occurrences } from "../text.ts";

/** What a line that opens a code block sets for the line that closes it. */
export interface Fence {
  marks: string;
  /** How many quotes it is inside. */
  quotes: number;
}

/** A fenced block by its offsets, without the last line end. One that is never closed runs to the end of the text. */
export interface FencedBlock {
  start: number;
  end: number;
  isClosed: boolean;
}

/** Quote marks and indentation, a list marker, the fence, and what follows it. */
const FENCE_LINE = /^([ \t>]*)(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?![^`\n]*`)|~{3,}).*/m;
const FENCE_LINE_AT = new RegExp(FENCE_LINE, "my");
/** Looking for these is several times faster than trying each line. */
const MARKS = /```|~~~/g;

export function startsWithFence(text: string): boolean {
  return text.startsWith("```") || text.startsWith("~~~");
}

export function fenceOpenedBy(line: string): Fence | undefined {
  const found = FENCE_LINE.exec(line);
  return found ? fenceOf(found) : undefined;
}

function fenceOf(line: RegExpExecArray): Fence {
  return { marks: line[2] as string, quotes: occurrences(line[1] as string, ">") };
}

export function closesFence(line: string, { marks, quotes }: Fence): boolean {
  if (line === marks) return true;
  if (!line.includes(marks)) return false;
  const bare = line.replace(/^[ \t>]+/, "").trimEnd();
  return bare.startsWith(marks) && /^(?:`+|~+)$/.test(bare) && occurrences(line, ">") <= quotes;
}

/** The fenced blocks of a text, as nearly as can be told without parsing it. */
export function findFences(text: string): FencedBlock[] {
  const blocks: FencedBlock[] = [];
  let open: Fence | undefined;
  let start = 0;
  for (
    MARKS.lastIndex = 0;
    MARKS.test(text);
    MARKS.lastIndex = text.indexOf("\n", MARKS.lastIndex) + 1 || text.length
  ) {
    const lineStart = text.lastIndexOf("\n", MARKS.lastIndex - 1) + 1;
    FENCE_LINE_AT.lastIndex = lineStart;
    const found = FENCE_LINE_AT.exec(text);
    if (!found) continue;
    if (!open) {
      open = fenceOf(found);
      start = lineStart;
    } else if (closesFence(found[0], open)) {
      blocks.push({ start, end: FENCE_LINE_AT.lastIndex, isClosed: true });
      open = undefined;
    }
  }
  return open ? [...blocks, { start, end: text.length, isClosed: false }] : blocks;
}

/** The stretches of a text between its fenced blocks. */
export function outsideFences(text: string): [start: number, end: number][] {
  const blocks = findFences(text);
  return [...blocks, undefined].map((block, index) => [blocks[index - 1]?.end ?? 0, block?.start ?? text.length]);
}

/** The marks that open a code block that a parser has found. Nothing if it is indented code. */
export function fenceOfBlock(source: string): string | undefined {
  return /^ {0,3}(`{3,}|~{3,})/.exec(source)?.[1];
}

/** The same, if its last line does not close it. Inside a list or a quote, that line may be indented any amount. */
export function unclosedFence(source: string, isNested = false): string | undefined {
  const marks = fenceOfBlock(source);
  const last = source.slice(source.lastIndexOf("\n") + 1 || source.length);
  const mayClose = isNested || /^ {0,3}\S/.test(last);
  return marks && mayClose && closesFence(last, { marks, quotes: isNested ? Infinity : 0 }) ? undefined : marks;
}

/** A template whose inner fence closes it: what follows is still the template to its author, and prose to CommonMark. */
export function endsEarly(source: string, code: string): boolean {
  return code.includes("```") && /^\s*```(?!`)/.test(source) && /^ {0,3}```[a-z]/m.test(code);
}

/**
 * The code in an agent's answer, which often comes in fences, among prose. Other lines are blanked, so line numbers
 * hold. Any fence ends the one before it, since models miscount their marks.
 */
export function unfence(text: string): string {
  const lines = text.split("\n");
  const isFence = lines.map((line) => startsWithFence(line.trimStart()));
  if (!isFence.includes(true)) return text;
  let inside = false;
  const kept = lines.map((line, index) => {
    if (isFence[index]) inside = !inside;
    return inside && !isFence[index] ? line : "";
  });
  return kept.join("\n");
}
