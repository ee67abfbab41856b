import type { LineRange } from "@skillpress/model/atom";
import type { Block, CodeBlock, ListItem, TableBlock, TextBlock } from "../lower/block.ts";
import { isBoldLabel, proseComments, withoutCheckbox } from "./blocks.ts";
import { isLeadIn } from "./sentences.ts";
import {
  BAD_EXAMPLE,
  CONDITION,
  FIX,
  GOOD_EXAMPLE,
  LEANS_BACK,
  POINTS_AHEAD,
  QUALIFIES,
  SYMPTOMS,
  THESE,
  WARNING,
} from "./wording.ts";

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
  needs: Passage[];
  /** Whether it only announces what stands under it. */
  introduces: boolean;
  /** Whether it is labelled "Important", "Warning" or the like, or stands under such a label. */
  warns: boolean;
  /** Of a heading. A bold line or a tag that is used as one is deeper than any other. */
  depth: number;
}

export const LABEL_DEPTH = 7;
/** Only the start of a passage is read to tell how it relates to others. */
const OPENING = 60;
/** A comment cannot be cut, so a longer one is only marked. */
const LONGEST_COMMENT = 300;
/** This many passages before a fix are taken to state its problem. */
const PROBLEM_LENGTH = 5;

/** The passages of some blocks in reading order, each linked to those that it cannot be shown without. */
export function toPassages(blocks: readonly Block[], skipped: ReadonlySet<Block>): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let leadIn: Passage | undefined;
  const inTemplates = findInTemplates(blocks);
  for (const [index, block] of blocks.entries()) {
    const add: Add = (type, text, prose, lines, parent = leadIn ?? heading) => {
      const introduces = type === "heading" || type === "columns";
      const previous = passages.at(-1);
      const isUnderLabel = type !== "heading" && parent?.warns === true && previous === parent;
      const warns = isUnderLabel || ((type === "text" || type === "heading") && WARNING.test(prose.slice(0, OPENING)));
      const passage: Passage = {
        type,
        text,
        prose,
        lines,
        block,
        parent,
        heading,
        previous,
        next: undefined,
        needs: [],
        introduces,
        warns,
        depth: 0,
      };
      if (previous) previous.next = passage;
      passages.push(passage);
      return passage;
    };
    if (skipped.has(block) || inTemplates.has(block)) {
      add("skipped", "", "", block.lines);
      leadIn = undefined;
      continue;
    }
    const comments = block.type === "html" ? proseComments(block.source) : [];
    const asComments = comments.map((words) => `<!-- ${words} -->`);
    const tag = block.type === "html" ? tagOf(block) : undefined;
    if (block.type === "heading" || isBoldLabel(block) || tag?.isOpen) {
      const depth = block.type === "heading" ? block.depth : LABEL_DEPTH;
      while (heading && heading.depth >= depth) heading = heading.heading;
      leadIn = undefined;
      const name = tag ? tag.name : (block as TextBlock).prose;
      heading = add("heading", tag ? `**${name}:**` : block.source, name, block.lines, heading);
      heading.depth = depth;
      if (!tag || ((block as TextBlock).prose === "" && comments.length === 0)) continue;
    }
    let next: Passage | undefined;
    if (block.type === "list") addItems(block.items, undefined, add);
    else if (block.type === "table") addRows(block, add);
    else if (block.type === "code") add("code", closed(block), firstComment(block.code), block.lines);
    else if (block.prose !== "") {
      const prose = tag && !tag.isOpen ? `${tag.name}: ${block.prose}` : block.prose;
      // Tags may close in a later block, so only the words of HTML are kept.
      const words = block.type === "html" ? [asText(prose), ...asComments].join("\n") : block.source;
      const text = add("text", words, prose, block.lines);
      text.introduces = isLeadIn(prose) || endsOnColon(text.text) || pointsAhead(prose, blocks, index);
      if (text.introduces) next = text;
    } else if (comments.join("").length > LONGEST_COMMENT) add("skipped", "", "", block.lines);
    else if (comments.length > 0) {
      // Between a lead-in and its list, a comment is more of the lead-in.
      const text = add("text", asComments.join("\n"), comments.join(" "), block.lines);
      text.introduces = leadIn !== undefined;
      if (leadIn) next = text;
    }
    leadIn = next;
    if (heading?.block.type === "html" && block.source.endsWith(`</${heading.prose}>`)) heading = heading.heading;
  }
  linkNeighbours(passages);
  linkCures(passages);
  return passages;
}

/** Whether a paragraph ends by pointing ahead, or points anywhere in it at the list, table or code that comes next. */
function pointsAhead(prose: string, blocks: readonly Block[], index: number): boolean {
  const isPointedAt = (at: number): boolean => ["list", "table", "code"].includes(blocks[at]?.type ?? "");
  if (isPointedAt(index + 1)) return POINTS_AHEAD.test(prose) || THESE.test(prose);
  const isTitled = blocks[index + 1]?.type === "heading" && isPointedAt(index + 2);
  return POINTS_AHEAD.test(isTitled ? prose : prose.slice(-2 * OPENING));
}

/**
 * A fence inside a template ends it early, and the template's own closing fence then opens code. What lies between
 * only looks like headings and text, so it is not shown.
 */
function findInTemplates(blocks: readonly Block[]): Set<Block> {
  const inside = new Set<Block>();
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    const fence = block.type === "code" && /^(?:`{3,}|~{3,})/.exec(block.source)?.[0];
    const endsEarly = fence && block.code.includes(`\n${fence}`);
    const end = endsEarly
      ? blocks.findIndex((later, at) => at > index && later.type === "code" && !later.language)
      : -1;
    while (index < end) inside.add(blocks[++index] as Block);
  }
  return inside;
}

export function endsOnColon(text: string): boolean {
  return /[:：][*_]*\s*$/.test(text.slice(-8));
}

type Add = (type: Passage["type"], text: string, prose: string, lines: LineRange, parent?: Passage) => Passage;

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
  const commentOf = (line: string): string => /^(?:#|\/\/|--|\/\*|<!--) ?(.{0,60})/.exec(line)?.[1] ?? "";
  const first = commentOf(code);
  return BAD_EXAMPLE.test(first) && code.split("\n").some((line) => GOOD_EXAMPLE.test(commentOf(line))) ? "" : first;
}

function addItems(items: readonly ListItem[], parent: Passage | undefined, add: Add): void {
  let previous: Passage | undefined;
  for (const { source, prose, lines, items: inner } of items) {
    const ownLines = (inner[0]?.lines[0] ?? 0) - lines[0];
    const divides = !parent && ownLines > 0 && inner.at(-1)?.lines[1] === lines[1] && areAdjacent(inner);
    const text = divides ? source.split("\n", ownLines).join("\n").trimEnd() : source;
    const item = add(
      "item",
      text,
      withoutCheckbox(prose),
      divides ? [lines[0], lines[0] + ownLines - 1] : lines,
      parent,
    );
    if (previous && isNumbered(item)) item.needs.push(previous);
    previous = item;
    item.introduces = endsOnColon(text);
    if (!divides) continue;
    item.introduces ||= isLeadIn(prose) || POINTS_AHEAD.test(prose) || THESE.test(prose) || !/[.!?。]$/.test(prose);
    addItems(inner, item, add);
  }
}

function areAdjacent(items: readonly ListItem[]): boolean {
  return items.every((item, index) => index === 0 || item.lines[0] - (items[index - 1] as ListItem).lines[1] <= 2);
}

export function isNumbered({ type, text }: Passage): boolean {
  return type === "item" && /^\s*\d/.test(text);
}

function addRows({ source, rows, lines: [first] }: TableBlock, add: Add): void {
  // Padding costs tokens and says nothing.
  const [names = "", , ...body] = source.split("\n").map((line) => line.replace(/ {2,}(?=\|)/g, " "));
  const columns = add("columns", `${names}\n${"|-".repeat(rows[0]?.length ?? 1)}|`, "", [first, first + 1]);
  for (const [index, line] of body.entries()) {
    const at = first + 2 + index;
    add("row", line, rows[index + 1]?.join(" | ") ?? "", [at, at], columns);
  }
}

/** Ties a passage to the one that it continues, to the exception that follows it, and to a condition above it. */
function linkNeighbours(passages: readonly Passage[]): void {
  const conditions = new Map<Passage | undefined, Passage>();
  for (const passage of passages) {
    const { previous } = passage;
    const condition = conditions.get(passage.heading);
    const start = passage.prose.slice(0, OPENING);
    const isText = passage.type === "text";
    if (isText && CONDITION.test(start)) {
      if (!passage.introduces) conditions.set(passage.heading, passage);
    } else if (condition) passage.needs.push(condition);
    // One paragraph may stand between "the command below" and the command.
    const pointer = previous?.type === "text" && !isText && passage.type !== "heading" ? previous.previous : undefined;
    if (pointer?.type === "text" && POINTS_AHEAD.test(pointer.prose)) pointer.needs.push(passage);
    if (!previous || previous.introduces || previous.type === "skipped" || !(isText || passage.type === "item"))
      continue;
    const qualifies = QUALIFIES.test(start);
    if (qualifies) previous.needs.push(passage);
    if (qualifies || LEANS_BACK.test(start)) passage.needs.push(previous);
  }
}

/** A bad example needs the good one after it. A problem and its fix need each other. */
function linkCures(passages: readonly Passage[]): void {
  let bad: Passage[] = [];
  let start = 0;
  for (const [index, passage] of passages.entries()) {
    if (passage.type === "row") continue;
    const words = passage.prose.slice(0, OPENING);
    const isFix = FIX.test(words);
    const isLabel = passage.depth === LABEL_DEPTH;
    const isSymptom = isLabel && SYMPTOMS.test(words);
    // Whatever its name, the part after the symptoms is what to do about them.
    const last = bad.at(-1);
    const followsSymptoms = last && passage.type === "heading" && !isSymptom && SYMPTOMS.test(last.prose);
    if (isFix || followsSymptoms || (last && GOOD_EXAMPLE.test(words))) {
      const cure = passages.slice(index, index + 4).find(({ introduces }) => !introduces) ?? passage;
      const near = isFix ? passages.slice(Math.max(start, index - PROBLEM_LENGTH), index) : [];
      const stated = near.filter(
        ({ type, block }) => type !== "heading" && (passage.type !== "item" || block === passage.block),
      );
      for (const fault of [...bad, ...stated]) fault.needs.push(cure);
      passage.needs.push(...stated.filter(({ type, introduces }) => type !== "code" && !introduces));
      bad = [];
      start = passages.indexOf(cure, index) + 1;
    } else if (isSymptom || BAD_EXAMPLE.test(words)) bad.push(passage);
    else if (passage.type === "heading" && passage.depth < LABEL_DEPTH) {
      bad = [];
      start = index;
    }
  }
}
