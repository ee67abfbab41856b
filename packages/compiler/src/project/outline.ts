import { plural } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isBoldLabel, proseOf } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { describeCode, gistOf, topHeadings } from "./gist.ts";
import { trimPunctuation } from "./sentences.ts";
import { shortenCleanly } from "./shorten.ts";

const LABEL = "Full adds:";
/** Below this many tokens for each heading, the outline gives names only. */
const TOKENS_FOR_A_GIST = 18;

/** What `full` holds beyond core: the parts of the blocks that core left out. Empty if there is no room. */
export function renderOutline(rest: readonly Block[], budget: Budget): string {
  if (rest.length === 0) return "";
  const headings = topHeadings(rest);
  const annotated = budget.tokens >= headings.length * TOKENS_FOR_A_GIST + 4 ? annotate(rest, headings, budget) : "";
  if (annotated) return annotated;

  const parts = headings.length > 0 ? headings : rest.filter(isBoldLabel);
  const names = [...new Set(parts.map((part) => headingLabel(proseOf(part))))];
  if (names.length > 0) {
    const listed = budget.longest(Math.min(names.length, budget.tokens), (size) => {
      const more = size < names.length ? `; and ${names.length - size} more` : "";
      return `${LABEL} ${names.slice(0, size).join("; ")}${more}.`;
    });
    if (listed) return listed.text;
  }
  return shortenCleanly(describeShape(rest), budget, `${LABEL} `)?.text ?? "";
}

function annotate(rest: readonly Block[], headings: readonly Block[], budget: Budget): string {
  if (headings.length === 0) return "";
  const starts = headings.map((heading) => rest.indexOf(heading));
  const share = budget.resized((budget.tokens - 4) / headings.length);
  const lines = headings.map((heading, index) => {
    const name = headingLabel(proseOf(heading));
    const gist = gistOf(rest.slice((starts[index] ?? 0) + 1, starts[index + 1]), name);
    return (gist && shortenCleanly(gist, share, `- ${name}: `)?.text) || `- ${name}`;
  });
  const text = [LABEL, ...lines].join("\n");
  return budget.fits(text) ? text : "";
}

function describeShape(rest: readonly Block[]): string {
  const code = rest.filter((block) => block.type === "code");
  const parts: string[] = [];
  let items = 0;
  let paragraphs = 0;
  for (const block of rest) {
    if (block.type === "list") items += block.items.length;
    else if (block.type !== "table") paragraphs += block.type === "code" || block.type === "heading" ? 0 : 1;
    else if (parts.length < 2)
      parts.push(`a table (${block.rows[0]?.join(", ")}) of ${plural(block.rows.length - 1, "row")}`);
  }
  if (items > 0) parts.push(plural(items, "list item"));
  if (paragraphs > 0) parts.push(plural(paragraphs, "paragraph"));
  if (code.length > 0) parts.push(trimPunctuation(describeCode(code)).replace(/, etc$/, ""));
  return `${parts.join("; ") || "the rest of the text"}.`;
}
