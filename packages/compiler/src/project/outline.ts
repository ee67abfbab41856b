import { plural } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isBoldLabel, proseOf } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { describeCode } from "./code.ts";
import { gistOf, topHeadings } from "./gist.ts";
import { closeSentence } from "./sentences.ts";
import { shortenCleanly } from "./shorten.ts";

const LABEL = "Full adds:";
/** Below this many tokens for each heading, the outline gives names only. */
const TOKENS_FOR_A_GIST = 18;
const SHAPE_TOKENS = 14;

/** Roughly the tokens that an outline of these blocks needs. */
export function outlineCost(blocks: readonly Block[], budget: Budget): number {
  const names = topHeadings(blocks).map((heading) => heading.prose);
  return SHAPE_TOKENS + (names.length > 0 ? budget.cost(names.join("; ")) : 0);
}

/**
 * What `full` holds beyond core: the parts of the blocks that core left out, after `detail` on those that it abridged.
 * Empty if there is no room.
 */
export function renderOutline(
  rest: readonly Block[],
  budget: Budget,
  isNew: (text: string) => boolean,
  detail?: string,
): string {
  const headings = topHeadings(rest);
  const [first] = headings;
  if (first && budget.tokens >= (headings.length + 1) * TOKENS_FOR_A_GIST) {
    const opening = rest.slice(0, rest.indexOf(first));
    const annotated = annotate(rest, headings, budget, isNew, detail ?? describeShape(opening));
    if (budget.fits(annotated)) return annotated;
  }

  const parts = first ? headings : rest.filter(isBoldLabel);
  const names = [...new Set(parts.map((part) => headingLabel(proseOf(part))))];
  if (names.length > (first ? 0 : 1)) {
    if (detail) names.unshift(detail);
    const listed = budget.longest(Math.min(names.length, budget.tokens), (size) => {
      const more = size < names.length ? `; and ${names.length - size} more` : "";
      return closeSentence(`${LABEL} ${names.slice(0, size).join("; ")}${more}`);
    });
    if (listed) return listed.text;
  }
  const shape = [detail, describeShape(rest)].filter(Boolean).join("; ");
  return (shape && shortenCleanly(closeSentence(shape), budget, `${LABEL} `)?.text) || "";
}

function annotate(
  rest: readonly Block[],
  headings: readonly Block[],
  budget: Budget,
  isNew: (text: string) => boolean,
  opening: string,
): string {
  const starts = headings.map((heading) => rest.indexOf(heading));
  const firstLine =
    opening && shortenCleanly(opening, budget.resized(budget.tokens / (headings.length + 1)), "- ")?.text;
  const lines = firstLine ? [LABEL, firstLine] : [LABEL];
  let room = budget.tokens - budget.cost(lines.join("\n"));
  for (const [index, heading] of headings.entries()) {
    const name = headingLabel(proseOf(heading));
    const gist = gistOf(rest.slice((starts[index] ?? 0) + 1, starts[index + 1]), name);
    const annotated =
      gist && shortenCleanly(gist, budget.resized(room / (headings.length - index)), `- ${name} — `)?.text;
    const line = annotated && isNew(annotated) ? annotated : `- ${name}`;
    lines.push(line);
    room -= budget.cost(line);
  }
  return lines.join("\n");
}

function describeShape(blocks: readonly Block[]): string {
  const code = blocks.filter((block) => block.type === "code");
  const table = blocks.find((block) => block.type === "table");
  const hasText = blocks.some((block) => block.type !== "code" && block.type !== "table");
  const parts = [
    table && `a table (${table.rows[0]?.join(", ")}) of ${plural(table.rows.length - 1, "row")}`,
    code.length > 0 && describeCode(code),
  ].filter(Boolean);
  return parts.join("; ") || (hasText ? "the rest of the text" : "");
}
