import { matchesOf } from "@skillpress/model/text";

const FENCE = /^[ \t>]*(`{3,}(?![^`\n]*`)|~{3,})(.*)/gm;

/** The stretches of a text that are not fenced code, as nearly as can be told without parsing it. */
export function* outsideFences(text: string): Generator<[start: number, end: number]> {
  let start = 0;
  let open: string | undefined;
  const mayHaveFences = text.includes("```") || text.includes("~~~");
  for (const { 0: line, 1: fence = "", 2: info = "", index } of mayHaveFences ? matchesOf(text, FENCE) : []) {
    if (open === undefined) {
      yield [start, index];
      open = fence;
    } else if (fence.startsWith(open) && info.trim() === "") {
      start = index + line.length;
      open = undefined;
    }
  }
  if (open === undefined) yield [start, text.length];
}
