import { closesFence, type Fence, fenceOpenedBy } from "@skillpress/model/markdown/fences";

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/**
 * Where to end a page of `text` that starts at `from` and may run to `limit`. The best place in its second half wins:
 * before a heading, between blocks, at a blank line in code, at a line end, after a space, or between two letters.
 */
export function breakBefore(text: string, from: number, limit: number): number {
  const half = (from + limit) / 2;
  const atLine = bestLineStart(text, half, limit);
  if (atLine !== undefined) return atLine;
  const afterSpace = text.lastIndexOf(" ", limit - 1) + 1;
  if (afterSpace > half) return afterSpace;
  const letter = graphemes.segment(text.slice(from, limit + 2)).containing(limit - from)?.index;
  if (letter) return from + letter;
  // One letter with a page of marks on it: at least keep a surrogate pair whole.
  return (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;
}

function bestLineStart(text: string, after: number, limit: number): number | undefined {
  let best: { start: number; rank: number } | undefined;
  let fence: Fence | undefined;
  let previous = "";
  let lastText = "";
  let start = 0;
  // A little past the limit, to see how a line that starts there begins.
  for (const line of text.slice(0, limit + 8).split("\n")) {
    if (start > limit) break;
    if (start > after) {
      const rank = rankOf(line, previous, lastText, fence !== undefined);
      if (rank >= (best?.rank ?? 0)) best = { start, rank };
    }
    if (!fence) fence = fenceOpenedBy(line);
    else if (closesFence(line, fence)) fence = undefined;
    previous = line;
    if (line.trim()) lastText = line;
    start += line.length + 1;
  }
  return best?.start;
}

function rankOf(line: string, previous: string, lastText: string, inFence: boolean): number {
  const isHeading = (text: string): boolean => /^#{1,6} /.test(text);
  // A heading, or a line that ends in a colon, stays with what it introduces.
  if (previous.trim() || !line.trim() || isHeading(lastText) || lastText.endsWith(":")) return 0;
  if (inFence || /^\s/.test(line)) return 1;
  return isHeading(line) ? 3 : 2;
}
