import { oneLine } from "@skillpress/model/text";
import type { CodeBlock } from "../lower/block.ts";
import type { Budget } from "./budget.ts";
import { asText, type Passage } from "./passages.ts";
import { isLeadIn, joinSentences, splitSentences } from "./sentences.ts";
import { BAD_EXAMPLE, GOOD_EXAMPLE, POINTS_AHEAD, QUALIFIES } from "./wording.ts";

export const CUT = "[…]";
/** Reading well past what can fit finds the end of a long bracket. */
const READ_AHEAD = 200;
const SHORTEST_FORM = 40;

/** The ways to end a line of prose early, shortest first: after a sentence that the next does not qualify. */
export function openingsOf(line: string, longest: number, mayPoint = false): string[] {
  const sentences = splitSentences(line.slice(0, longest + READ_AHEAD));
  const openings: string[] = [];
  let length = 0;
  for (const [index, sentence] of sentences.entries()) {
    const next = sentences[index + 1];
    length += sentence.length;
    if (length > longest || isLeadIn(sentence) || (!mayPoint && POINTS_AHEAD.test(sentence))) break;
    if (!QUALIFIES.test(next ?? "")) openings.push(joinSentences(sentences.slice(0, index + 1)));
  }
  return openings;
}

/** The shorter forms of a paragraph or item, shortest first, each marked as cut. */
export function shorterForms({ type, text, prose, block }: Passage, longest: number, mayPoint = false): string[] {
  if (type !== "item" && type !== "text") return [];
  if (longest < SHORTEST_FORM) return [];
  const marker = type === "item" ? (/^\s*\S+ +/.exec(text)?.[0] ?? "") : "";
  const isPlain = type === "item" || block.type === "paragraph";
  const [lead = ""] = text.slice(marker.length).split(/\n\s*(?:\n|```|~~~|[-*+|] |\d+[.)] )/, 1);
  const line = isPlain ? oneLine(lead.slice(0, 2 * longest + READ_AHEAD)) : prose;
  if (/^(?:```|~~~)/.test(line)) return [];
  return openingsOf(line, longest, mayPoint)
    .filter((opening) => opening.split("**").length % 2 === 1)
    .map((opening) => `${marker}${asText(opening)} ${CUT}`)
    .filter((form) => form.length < text.length);
}

const IMPORTS = /^(?:(?:import|from|use|using|package|require|#include)\b|#!|[\s)}]|$)/;
const COMMENT = /^\s*(?:#|\/\/|-- |\/\*|<!--) ?(.{0,60})/;
/** Fewer lines than this show nothing of how code works. */
const FEWEST_LINES = 3;

/** The start of a long piece of code, past its imports and any bad example, with a line to mark each cut. */
export function abridgeCode({ code, source }: CodeBlock, budget: Budget): string | undefined {
  const [fence, marks] = /^ {0,3}(`{3,}|~{3,}).*/.exec(source) ?? [];
  if (!fence) return undefined;
  const all = code.split("\n");
  const says = (verdict: RegExp) => (line: string) => verdict.test(COMMENT.exec(line)?.[1] ?? "");
  const pastImports = all.findIndex((line) => !IMPORTS.test(line));
  let start = all.slice(0, pastImports).filter(Boolean).length > 1 ? Math.max(0, pastImports) : 0;
  if (all.slice(start, start + FEWEST_LINES).some(says(BAD_EXAMPLE))) start = all.findIndex(says(GOOD_EXAMPLE));
  if (start < 0) return undefined;
  const lines = all.slice(start, start + budget.tokens / 3);
  const bad = lines.findIndex(says(BAD_EXAMPLE));
  const render = (size: number): string =>
    [
      fence,
      ...(start > 0 ? [CUT] : []),
      ...lines.slice(0, size),
      ...(start + size < all.length ? [CUT] : []),
      marks,
    ].join("\n");
  const most = budget.resized(budget.tokens - budget.cost(render(0))).leading(bad < 0 ? lines : lines.slice(0, bad));
  // A cut between statements, and best between top-level ones, leaves whole thoughts.
  const ends = lines.slice(0, most).flatMap((line, index) => {
    const isWhole = line.trim() !== "" && !COMMENT.test(line) && !/[:{([,=\\]$|: [|>]-?$|^\s*@/.test(line);
    return isWhole && index + 1 >= FEWEST_LINES ? index + 1 : [];
  });
  const isBreak = (size: number): boolean => size >= most / 2 && !all[start + size]?.trim();
  const size =
    ends.findLast((end) => isBreak(end) && !/^\s/.test(all[start + end + 1] ?? "")) ??
    ends.findLast(isBreak) ??
    ends.findLast((end) => end >= most / 3) ??
    most;
  return size < FEWEST_LINES ? undefined : render(size);
}
