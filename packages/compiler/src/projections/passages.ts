import type { LineRange } from "@skillpress/model/atom";
import type { Block, CodeBlock, ListItem, TableBlock, TextBlock } from "../lower/block.ts";
import { headingLabel, isBoldLabel, proseComments, withoutCheckbox } from "./blocks.ts";
import { isLeadIn } from "./sentences.ts";
import { BAD_EXAMPLE, GOOD_EXAMPLE, POINTS_AHEAD, THESE, WARNING } from "./wording.ts";

/** The smallest piece of text that a core shows or leaves out. */
export interface Passage {
  /** `skipped` is never shown, and is there to be marked as a cut. */
  type: "heading" | "text" | "item" | "columns" | "row" | "code" | "skipped";
  text: string;
  prose: string;
  lines: LineRange;
  /** The top-level block that it is in. */
  block: Block;
  /** What it stands under: a heading, a lead-in, a table's columns or an outer item. Always shown with it. */
  parent: Passage | undefined;
  /** The nearest heading above it. */
  heading: Passage | undefined;
  previous: Passage | undefined;
  next: Passage | undefined;
  /** Other passages without which it would mislead. */
  needs: readonly Passage[];
  /** Whether it only announces what stands under it. */
  introduces: boolean;
  /** Whether it is labelled "Important", "Warning" or the like, or stands under such a label. */
  warns: boolean;
  /** Of a heading. A bold line or a tag that is used as one is deeper than any other. */
  depth: number;
  /** Of a heading: its words without their number or emoji. */
  label: string;
}

export const LABEL_DEPTH = 7;
/** Only the start of a passage is read to tell how it relates to others. */
const OPENING = 60;
/** A comment cannot be cut, so a longer one is only marked. */
const LONGEST_COMMENT = 300;

const NO_NEEDS: readonly Passage[] = [];

/** The passages of some blocks in reading order. */
export function toPassages(blocks: readonly Block[], isSkipped: readonly boolean[]): Passage[] {
  const reader = new PassageReader(blocks);
  let templateEnd = -1;
  blocks.forEach((block, index) => {
    if (isSkipped[index] || index <= templateEnd) reader.skip(block);
    else reader.read(block, index);
    if (index > templateEnd && block.type === "code") templateEnd = endOfTemplate(block, blocks, index);
  });
  return reader.passages;
}

class PassageReader {
  readonly passages: Passage[] = [];
  #last: Passage | undefined;
  #heading: Passage | undefined;
  #leadIn: Passage | undefined;

  constructor(private readonly blocks: readonly Block[]) {}

  skip(block: Block): void {
    this.#add("skipped", block, "", "");
    this.#leadIn = undefined;
  }

  read(block: Block, index: number): void {
    const { type } = block;
    let leadIn: Passage | undefined;
    if (type === "heading" || isBoldLabel(block)) {
      this.#addHeading(block, block.source, (block as TextBlock).prose);
      return;
    }
    if (type === "list") this.#addItems(block, block.items, undefined);
    else if (type === "table") this.#addRows(block);
    else if (type === "code") this.#add("code", block, closed(block), firstComment(block.code));
    else if (type === "html") {
      const comments = proseComments(block.source);
      const tag = tagOf(block);
      if (tag?.isOpen) {
        this.#addHeading(block, `**${tag.name}:**`, tag.name);
        if (block.prose === "" && comments.length === 0) return;
      }
      leadIn = this.#addHtml(block, index, tag && !tag.isOpen ? `${tag.name}: ` : "", comments);
    } else if (block.prose !== "") leadIn = this.#addText(block, index, block.source, block.prose);
    this.#leadIn = leadIn;
    const heading = this.#heading;
    if (heading?.depth === LABEL_DEPTH && heading.block.type === "html" && block.source.endsWith(`</${heading.prose}>`))
      this.#heading = heading.heading;
  }

  #add(
    type: Passage["type"],
    block: Block,
    text: string,
    prose: string,
    lines = block.lines,
    parent = this.#leadIn ?? this.#heading,
  ): Passage {
    const previous = this.#last;
    const isHeading = type === "heading";
    const isUnderLabel = !isHeading && previous === parent && parent?.warns === true;
    const passage: Passage = {
      type,
      text,
      prose,
      lines,
      block,
      parent,
      heading: this.#heading,
      previous,
      next: undefined,
      needs: NO_NEEDS,
      introduces: isHeading || type === "columns",
      warns: isUnderLabel || ((isHeading || type === "text") && WARNING.test(openingOf(prose))),
      depth: 0,
      label: "",
    };
    if (previous) previous.next = passage;
    this.passages.push(passage);
    this.#last = passage;
    return passage;
  }

  #addHeading(block: Block, text: string, name: string): void {
    const depth = block.type === "heading" ? block.depth : LABEL_DEPTH;
    while (this.#heading && this.#heading.depth >= depth) this.#heading = this.#heading.heading;
    this.#leadIn = undefined;
    const heading = this.#add("heading", block, text, name);
    heading.depth = depth;
    heading.label = headingLabel(name);
    this.#heading = heading;
  }

  /** Returns the passage if it is a lead-in. */
  #addText(block: Block, index: number, text: string, prose: string): Passage | undefined {
    const passage = this.#add("text", block, text, prose);
    passage.introduces = isLeadIn(prose) || endsOnColon(text) || pointsAhead(prose, this.blocks, index);
    return passage.introduces ? passage : undefined;
  }

  /** Tags may close in a later block, so only the words of HTML are kept. Returns the passage if it is a lead-in. */
  #addHtml(block: TextBlock, index: number, label: string, comments: readonly string[]): Passage | undefined {
    const asComments = comments.map((words) => `<!-- ${words} -->`);
    const prose = label + block.prose;
    if (block.prose !== "") return this.#addText(block, index, [asText(prose), ...asComments].join("\n"), prose);
    if (comments.join("").length > LONGEST_COMMENT) this.skip(block);
    else if (comments.length > 0) {
      // Between a lead-in and its list, a comment is more of the lead-in.
      const passage = this.#add("text", block, asComments.join("\n"), comments.join(" "));
      passage.introduces = this.#leadIn !== undefined;
      if (passage.introduces) return passage;
    }
    return undefined;
  }

  #addItems(block: Block, items: readonly ListItem[], parent: Passage | undefined): void {
    let previous: Passage | undefined;
    for (const { source, prose, lines, items: inner } of items) {
      const ownLines = parent || inner.length === 0 ? 0 : (inner[0] as ListItem).lines[0] - lines[0];
      const divides = ownLines > 0 && inner.at(-1)?.lines[1] === lines[1] && areAdjacent(inner);
      const text = divides ? source.split("\n", ownLines).join("\n").trimEnd() : source;
      const own: LineRange = divides ? [lines[0], lines[0] + ownLines - 1] : lines;
      const item = this.#add("item", block, text, withoutCheckbox(prose), own, parent);
      if (previous && isNumbered(item)) item.needs = [previous];
      previous = item;
      item.introduces = endsOnColon(text);
      if (!divides) continue;
      item.introduces ||= isLeadIn(prose) || POINTS_AHEAD.test(prose) || THESE.test(prose) || !/[.!?。]$/.test(prose);
      this.#addItems(block, inner, item);
    }
  }

  #addRows(block: TableBlock): void {
    const { source, rows } = block;
    const first = block.lines[0];
    // Padding costs tokens and says nothing.
    const lines = source.replace(/ {2,}(?=\|)/g, " ").split("\n");
    const names = `${lines[0]}\n${"|-".repeat(rows[0]?.length ?? 1)}|`;
    const columns = this.#add("columns", block, names, "", [first, first + 1]);
    for (let line = 2; line < lines.length; line++) {
      const prose = rows[line - 1]?.join(" | ") ?? "";
      this.#add("row", block, lines[line] as string, prose, [first + line, first + line], columns);
    }
  }
}

export function openingOf(prose: string): string {
  return prose.length > OPENING ? prose.slice(0, OPENING) : prose;
}

/** Whether a paragraph ends by pointing ahead, or points anywhere in it at the list, table or code that comes next. */
function pointsAhead(prose: string, blocks: readonly Block[], index: number): boolean {
  if (isPointedAt(blocks[index + 1])) return POINTS_AHEAD.test(prose) || THESE.test(prose);
  const isTitled = blocks[index + 1]?.type === "heading" && isPointedAt(blocks[index + 2]);
  return POINTS_AHEAD.test(isTitled ? prose : prose.slice(-2 * OPENING));
}

function isPointedAt(block: Block | undefined): boolean {
  const type = block?.type;
  return type === "list" || type === "table" || type === "code";
}

/**
 * A fence inside a template ends it early, and the template's own closing fence then opens code. What lies between
 * only looks like headings and text, so it is not shown. This is the index of that code, or -1.
 */
function endOfTemplate({ source, code }: CodeBlock, blocks: readonly Block[], index: number): number {
  if (!code.includes(source.charAt(0).repeat(3))) return -1;
  const fence = /^(?:`{3,}|~{3,})/.exec(source)?.[0];
  if (!fence || !code.includes(`\n${fence}`)) return -1;
  return blocks.findIndex((later, at) => at > index && later.type === "code" && !later.language);
}

export function endsOnColon(text: string): boolean {
  // Most text ends on a letter or a full stop.
  const last = text.charCodeAt(text.length - 1);
  if (last === 0x2e || (last >= 0x61 && last < 0x7f)) return false;
  return /[:：][*_]*\s*$/.test(text.slice(-8));
}

const LAYOUT_TAG = /^(?:a|b|i|p|br|hr|h\d|div|span|img|picture|table|ul|ol|details|summary|center|sub|script|style)$/;

/** A tag such as `<Bad>` or `<HARD-GATE>` is a label. */
export function tagOf({ source }: Block): { name: string; isOpen: boolean } | undefined {
  const name = /^<([A-Za-z][\w-]{0,40})[ >]/.exec(source)?.[1];
  return name && !LAYOUT_TAG.test(name) ? { name, isOpen: !source.includes(`</${name}>`) } : undefined;
}

/** Keeps words from opening a fence or a comment. */
export function asText(prose: string): string {
  return /^(?:```|~~~|<)/.test(prose) ? `\\${prose}` : prose;
}

function closed({ source, openFence }: CodeBlock): string {
  return openFence ? `${source}\n${openFence}` : source;
}

/** A comment at the top is where code is called bad or good, unless it goes on to a good example itself. */
function firstComment(code: string): string {
  const first = commentOf(code);
  return BAD_EXAMPLE.test(first) && code.split("\n").some((line) => GOOD_EXAMPLE.test(commentOf(line))) ? "" : first;
}

function commentOf(line: string): string {
  return /^(?:#|\/\/|--|\/\*|<!--) ?(.{0,60})/.exec(line)?.[1] ?? "";
}

function areAdjacent(items: readonly ListItem[]): boolean {
  return items.every((item, index) => index === 0 || item.lines[0] - (items[index - 1] as ListItem).lines[1] <= 2);
}

export function isNumbered({ type, text }: Passage): boolean {
  return type === "item" && /^\s*\d/.test(text);
}
