import {
  type MarkdownProcessor,
  type ParsedFile,
  parseFile,
  readFrontmatter,
  readText,
} from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { type Diagnostic, FileReport } from "@skillpress/model/diagnostic";
import { findLinks, type Link } from "./links.ts";

/** A Markdown file of the skill. Its path is from the skill's folder. */
export interface Document extends ParsedFile {
  bytes: Uint8Array;
  links: Link[];
}

/** The file, or the error that keeps it from being read. */
export async function readDocument(
  processor: MarkdownProcessor,
  path: string,
  bytes: Uint8Array,
  isSkill: boolean,
): Promise<Document | Diagnostic> {
  const report = new FileReport(path);
  const { lines } = readText(bytes, report);
  const policy = { expected: isSkill, severity: isSkill ? "error" : "warning", consequence: "" } as const;
  const frontmatter = readFrontmatter(lines, policy, report);
  const fault = report.diagnostics.find(({ severity }) => severity === "error");
  if (fault) return fault;
  const parsed = await parseFile(processor, lines, frontmatter === "unreadable" ? undefined : frontmatter, report);
  return { ...parsed, bytes, links: findLinks(parsed) };
}

export function holdsLine([first, last]: LineRange, line: number): boolean {
  return first <= line && line <= last;
}

/** The items on these lines. `items` is in order of line. */
export function onLines<Item extends { line: number }>(items: readonly Item[], [first, last]: LineRange): Item[] {
  const indexOf = (line: number): number => {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((items[middle] as Item).line < line) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return items.slice(indexOf(first), indexOf(last + 1));
}
