import { renderedText } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { listWords, oneLine, plural } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { CheckedFile } from "../repo.ts";

const SECTIONS_NAMED = 8;

/** Advice on size comes in round numbers, and nobody splits a skill that is a tenth over or less. */
export function isWellOver(size: number | undefined, advised: number): boolean {
  return size !== undefined && 10 * size > 11 * advised;
}

export function bodyRange({ frontmatter, lines }: CheckedFile): LineRange {
  return lines.trim([(frontmatter?.range.lines[1] ?? 0) + 1, lines.count]);
}

/** The body's tokens, if they are more than `limit`. */
export function bodyTokensOver(file: CheckedFile, limit: number): number | undefined {
  // A token is at least a byte, so most files need no counting.
  const body = file.lines.slice(bodyRange(file));
  const tokens = Buffer.byteLength(body) > limit ? countTokens(body) : 0;
  return tokens > limit ? tokens : undefined;
}

/** The first line that does not fit into the body's first `limit` tokens. */
export function lineAtToken(file: CheckedFile, limit: number): number {
  const [first, last] = bodyRange(file);
  let [low, high] = [first, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (countTokens(file.lines.slice([first, middle])) > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** What a cut within `line` loses, such as `the end of "Setup" and all of "Usage"`. */
export function describeLoss({ headings, lines }: CheckedFile, line: number): string {
  const title = ({ node }: CheckedFile["headings"][number]): string => `"${oneLine(renderedText(node))}"`;
  const cut = headings.filter((heading) => heading.line < line).at(-1);
  const after = headings.filter((heading) => heading.line >= line);
  // A section stands for those inside it.
  let depth = Infinity;
  const lost = after.filter(({ node }) => {
    depth = Math.min(depth, Math.max(node.depth, 2));
    return node.depth <= depth;
  });
  const names = lost.slice(0, SECTIONS_NAMED).map(title);
  if (lost.length > SECTIONS_NAMED) names.push(plural(lost.length - SECTIONS_NAMED, "more section"));
  const parts = [
    ...(cut && after[0]?.line !== line ? [`the end of ${title(cut)}`] : []),
    ...(names.length > 0 ? [`all of ${listWords(names, "and")}`] : []),
  ];
  return parts.join(", and ") || `the last ${plural(lines.count - line + 1, "line")}`;
}
