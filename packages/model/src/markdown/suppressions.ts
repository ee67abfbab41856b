import type { Position } from "../diagnostic.ts";
import { closesFence, type Fence, fenceOpenedBy } from "./fences.ts";
import { type FrontmatterRange, findFrontmatter } from "./frontmatter.ts";
import { Lines } from "./lines.ts";

export const SUPPRESSION_PREFIX = "skillpress-disable";

/** A `skillpress-disable-…` comment. */
export interface Suppression extends Position {
  directive: string;
  /** Rule ids and families. None stands for all. */
  names: string[];
  /** The line that it speaks of. Absent if there is no such directive. */
  subject?: number | "file";
}

interface Comment extends Position {
  lastLine: number;
  text: string;
}

const YAML_COMMENT = new RegExp(String.raw`^\s*#\s*(${SUPPRESSION_PREFIX}.*)`);
const OPENS_BLOCK_OF_TEXT = /^[^#]*[:-]\s+[|>][\d+-]*\s*(?:#.*)?$/;
const HTML_COMMENT = new RegExp(String.raw`<!--\s*(${SUPPRESSION_PREFIX}.*?)-->`, "sy");
/** Escapes and code spans are matched so that they are passed over. */
const COMMENT_START = /\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** The suppression comments of a file, outside code. Give `frontmatter` where it has been found already. */
export function readSuppressions(text: string, frontmatter?: FrontmatterRange): Suppression[] {
  if (!text.includes(SUPPRESSION_PREFIX)) return [];
  const lines = new Lines(text.replaceAll("\r\n", "\n"));
  const found = frontmatter ?? findFrontmatter(lines, false);
  const range = found === "unclosed" ? undefined : found;
  const comments = [...(range ? yamlComments(lines, range) : []), ...htmlComments(lines, (range?.lines[1] ?? 0) + 1)];

  // Last first, so that a stack of comments all speak of the line below the stack.
  const subjects = new Map<number, number>();
  return comments.reverse().map(({ line, column, lastLine, text: words }) => {
    let next = lastLine + 1;
    while (next < lines.count && lines.isBlank(next)) next++;
    const below = subjects.get(next) ?? next;
    if (/^\s*(?:#|<!--)/.test(lines.at(line))) subjects.set(line, below);
    const [directive = "", ...names] = words.split(/\s--(?:\s|$)/, 1)[0]?.match(/[^\s,:]+/g) ?? [];
    const reach = directive.slice(SUPPRESSION_PREFIX.length);
    const subject = reach === "-file" ? "file" : reach === "-next-line" ? below : undefined;
    return { line, column, directive, names, subject };
  });
}

function* yamlComments(lines: Lines, { open, close }: FrontmatterRange): Generator<Comment> {
  // Inside a block of text, such a line is part of the value.
  let blockIndent = Infinity;
  for (let line = open + 1; line < close; line++) {
    const source = lines.at(line);
    const indent = source.search(/\S/);
    if (indent < 0 || indent > blockIndent) continue;
    blockIndent = OPENS_BLOCK_OF_TEXT.test(source) ? indent : Infinity;
    const text = YAML_COMMENT.exec(source)?.[1];
    if (text) yield { line, column: indent + 1, lastLine: line, text };
  }
}

function* htmlComments(lines: Lines, first: number): Generator<Comment> {
  for (const line of linesOutsideCode(lines, first)) {
    if (!lines.at(line).includes("<!--")) continue;
    for (const { 0: start, index } of lines.at(line).matchAll(COMMENT_START)) {
      HTML_COMMENT.lastIndex = lines.offset(line) + index;
      const [whole, text = ""] = (start === "<!--" && HTML_COMMENT.exec(lines.text)) || [];
      if (whole) yield { line, column: index + 1, lastLine: line + whole.split("\n").length - 1, text };
    }
  }
}

function* linesOutsideCode(lines: Lines, first: number): Generator<number> {
  let fence: Fence | undefined;
  let [isInList, followsText] = [false, false];
  for (let line = first; line <= lines.count; line++) {
    const source = lines.at(line);
    if (fence) {
      if (closesFence(source, fence)) fence = undefined;
    } else if (lines.isBlank(line)) followsText = false;
    else if (isInList || followsText || !/^(?: {4}|\t)/.test(source)) {
      isInList = LIST_ITEM.test(source) || (isInList && (followsText || /^\s/.test(source)));
      fence = fenceOpenedBy(source);
      followsText = !fence;
      if (!fence) yield line;
    }
  }
}
