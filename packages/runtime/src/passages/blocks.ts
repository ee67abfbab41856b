import type { LineRange } from "@skillpress/model/atom";
import { closesFence, type Fence, fenceOpenedBy } from "@skillpress/model/markdown/fences";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { countTokens } from "@skillpress/model/tokens";

/** Lines of a file that load together or not at all. */
export class Block {
  /** What it cannot be read without, such as a row's header or the line that opens its fence. */
  readonly frame: Block[] = [];
  #tokens: number | undefined;

  constructor(
    readonly type: "heading" | "text" | "item" | "row" | "code",
    /** Among the file's blocks. */
    readonly place: number,
    readonly first: number,
    readonly last: number,
    readonly text: string,
  ) {}

  get tokens(): number {
    this.#tokens ??= countTokens(`${this.text}\n`);
    return this.#tokens;
  }

  /** Whether it is only the line that opens a fence which is cut. */
  get opensFence(): boolean {
    return this.frame.some(({ first }) => first > this.first);
  }

  get indent(): number {
    return this.text.search(/\S/);
  }
}

const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})\s*$/;
const ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
const TABLE_DIVIDER = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** A blank line, a rule or a comment: nothing that an agent could miss. */
const EMPTY = /^\s*(?:[-*_]{3,}\s*|<!--(?:(?!-->).)*-->\s*)?$/;
/** In characters. A longer paragraph or fence is cut into blocks of at least a third of this. */
const MAX_WHOLE = 1600;

/** Cuts a Markdown file's body into blocks, as nearly as can be told without a parser. */
export function cutIntoBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  const at = (line: number): string => lines[line - 1] ?? "";
  const add = (type: Block["type"], first: number, last: number, ...frame: Block[]): Block => {
    const block = new Block(type, blocks.length, first, last, lines.slice(first - 1, last).join("\n"));
    block.frame.push(...frame);
    blocks.push(block);
    return block;
  };
  const lastBefore = (first: number, stops: (line: number) => boolean): number => {
    let last = first;
    while (last < lines.length && !stops(last + 1)) last++;
    return last;
  };
  const startsTable = (line: number): boolean => at(line).includes("|") && TABLE_DIVIDER.test(at(line + 1));
  // Code in a quote stays with the quote's text.
  const fenceAt = (line: number): Fence | undefined => {
    const fence = fenceOpenedBy(at(line));
    return fence?.quotes === 0 ? fence : undefined;
  };
  const startsBlock = (line: number): boolean =>
    [EMPTY, HEADING, ITEM].some((pattern) => pattern.test(at(line))) || startsTable(line) || Boolean(fenceAt(line));

  for (let first = firstBodyLine(lines), last = first; first <= lines.length; first = last = last + 1) {
    const fence = fenceAt(first);
    if (fence) {
      last = Math.min(lastBefore(first, (line) => closesFence(at(line), fence)) + 1, lines.length);
      const statements = cutLongCode(lines, first + 1, last - 1);
      if (statements.flat().length < 2) add("code", first, last);
      else {
        const opening = add("code", first, first);
        for (const [head, ...rest] of statements) {
          const start = add("code", ...(head as LineRange), opening);
          for (const [from, to] of rest) add("code", from, to, start);
        }
        opening.frame.push(add("code", last, last, opening));
      }
    } else if (EMPTY.test(at(first))) continue;
    else if (HEADING.test(at(first))) add("heading", first, first);
    else if (startsTable(first)) {
      last = lastBefore(first + 1, (line) => !at(line).includes("|"));
      // The rows of a short table are often the cases of one decision.
      const isShort = lines.slice(first - 1, last).join("").length <= MAX_WHOLE / 2;
      const header = add("row", first, isShort ? last : first + 1);
      for (let row = header.last + 1; row <= last; row++) add("row", row, row, header);
    } else if (!ITEM.test(at(first)) && UNDERLINE.test(at(first + 1))) add("heading", first, ++last);
    else {
      last = lastBefore(first, startsBlock);
      const [head, ...rest] = cutLong(lines, first, last, (line) => /[.!?。！？]\W*$/.test(at(line - 1)));
      const opening = add(ITEM.test(at(first)) ? "item" : "text", first, head?.[1] ?? last);
      for (const [from, to] of rest) add("text", from, to, opening);
    }
  }
  return blocks;
}

export function headingDepth({ text }: Block): number {
  return /^ *(#+)/.exec(text)?.[1]?.length ?? (text.trimEnd().endsWith("=") ? 1 : 2);
}

function firstBodyLine(lines: readonly string[]): number {
  const blank = lines.findIndex((line) => line.trim() !== "");
  const frontmatter = cutFrontmatter(lines.slice(blank).join("\n"));
  return frontmatter ? blank + frontmatter.close + 1 : 1;
}

/** Code is cut after blank lines: between top-level statements, and then within each that is still too long. */
function cutLongCode(lines: readonly string[], first: number, last: number): LineRange[][] {
  const followsBlank = (line: number): boolean => lines[line - 2]?.trim() === "" && lines[line - 1]?.trim() !== "";
  return cutLong(lines, first, last, (line) => followsBlank(line) && /^\S/.test(lines[line - 1] ?? "")).map(
    ([from, to]) => cutLong(lines, from, to, followsBlank),
  );
}

function cutLong(
  lines: readonly string[],
  first: number,
  last: number,
  mayStart: (line: number) => boolean,
): LineRange[] {
  if (lines.slice(first - 1, last).join("\n").length <= MAX_WHOLE) return [[first, last]];
  const runs: LineRange[] = [];
  for (let line = first, size = Number.POSITIVE_INFINITY; line <= last; line++) {
    const run = runs.at(-1);
    if (run && (size < MAX_WHOLE / 3 || !mayStart(line))) run[1] = line;
    else {
      runs.push([line, line]);
      size = 0;
    }
    size += (lines[line - 1]?.length ?? 0) + 1;
  }
  return runs;
}
