import type { SourceEdit } from "../lower/unit.ts";

/** A stretch of a template, and what it gave. */
export interface Piece {
  start: number;
  end: number;
  text: string;
}

/**
 * The edits that turn a template into its pieces, which are in the order of the output. Text that came through as it
 * was is not edited, so findings keep their place in it, and fixes can be made to it.
 */
export function toEdits(template: string, pieces: readonly Piece[]): SourceEdit[] {
  const edits: SourceEdit[] = [];
  let reached = 0;
  for (const { start, end, text } of pieces) {
    const isVerbatim = text === template.slice(start, end);
    if (start < reached) {
      // A loop has gone back.
      edits.push({ start: reached, end: reached, text, origin: [start, isVerbatim ? end : start] });
      continue;
    }
    if (start > reached) edits.push({ start: reached, end: start, text: "" });
    if (!isVerbatim) edits.push({ start, end, text });
    reached = end;
  }
  if (reached < template.length) edits.push({ start: reached, end: template.length, text: "" });
  return edits;
}
