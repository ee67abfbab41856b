import { oneLine } from "@skillpress/model/text";
import type { Heading, Nodes } from "mdast";
import { renderedText } from "../lower/prose.ts";
import type { MarkdownProcessor } from "../parse/processor.ts";
import { applyEdits } from "../passes/source-maps.ts";
import { TemplateFault } from "./fault.ts";

/** An underscore inside a word, and an ampersand that starts no entity, mean nothing to Markdown. */
const MARKUP = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** One line of Markdown that shows just this text, in a list item, a link or a table's cell. */
export function asText(text: string): string {
  return oneLine(text).replace(MARKUP, "\\$&");
}

export function spanOf({ position }: Nodes): { start: number; end: number } {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

function headingsOf(markdown: string, processor: MarkdownProcessor): Heading[] {
  return processor.parse(markdown).children.filter((node) => node.type === "heading");
}

export function firstHeading(markdown: string, processor: MarkdownProcessor): string | undefined {
  const [heading] = headingsOf(markdown, processor);
  return heading && renderedText(heading);
}

/** Moves all headings up or down together, so that the highest is at `level`. */
export function shiftHeadings(markdown: string, level: unknown, processor: MarkdownProcessor): string {
  if (typeof level !== "number" || ![1, 2, 3, 4, 5, 6].includes(level)) {
    throw new TemplateFault("headings takes a level from 1 to 6.", "Write | headings: 2.");
  }
  const headings = headingsOf(markdown, processor);
  const shift = level - headings.reduce((highest, { depth }) => Math.min(highest, depth), 6);
  if (shift === 0) return markdown;
  const edits = headings.map((heading) => {
    const { start, end } = spanOf(heading);
    const typed = markdown.slice(start, end).trimEnd();
    const isUnderlined = typed.includes("\n");
    const words = isUnderlined ? ` ${oneLine(typed.replace(/\n.*$/, ""))}` : typed.replace(/^ *#+/, "");
    return { start, end: start + typed.length, text: "#".repeat(Math.min(6, heading.depth + shift)) + words };
  });
  return applyEdits(markdown, edits);
}
