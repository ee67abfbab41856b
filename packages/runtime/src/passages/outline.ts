import { type Block, cutIntoBlocks, headingDepth } from "./blocks.ts";
import { findListSteps, type ListStep } from "./list-steps.ts";
import { opensWithCondition } from "./wording.ts";

/** A heading and what stands under it. The file itself is a chapter without a heading. */
export interface Chapter {
  heading: Block | undefined;
  depth: number;
  parent: Chapter | undefined;
  /** Those before its first sub-heading. */
  blocks: Block[];
  children: Chapter[];
}

/** A run of one chapter's blocks, which is scored and chosen as one. */
export interface Passage {
  chapter: Chapter;
  blocks: Block[];
}

/** In characters. A chapter of up to twice this is one passage. */
const PASSAGE_SIZE = 400;

/** A Markdown file as chapters, passages and steps. */
export class Outline {
  readonly blocks: Block[];
  readonly passages: Passage[];
  /** The steps that each block is part of, outermost first. */
  readonly steps = new Map<Block, ListStep[]>();

  constructor(readonly lines: readonly string[]) {
    this.blocks = cutIntoBlocks(lines);
    const chapters = findChapters(this.blocks);
    for (const chapter of chapters) {
      frameByLeadIns(chapter.blocks);
      for (const [block, steps] of findListSteps(chapter.heading, chapter.blocks)) this.steps.set(block, steps);
    }
    this.passages = chapters.flatMap(cutIntoPassages);
  }
}

function findChapters(blocks: readonly Block[]): Chapter[] {
  let current: Chapter = { heading: undefined, depth: 0, parent: undefined, blocks: [], children: [] };
  const chapters = [current];
  for (const block of blocks) {
    if (block.type !== "heading") {
      current.blocks.push(block);
      continue;
    }
    const depth = headingDepth(block);
    let parent = current;
    while (parent.parent && parent.depth >= depth) parent = parent.parent;
    current = { heading: block, depth, parent, blocks: [], children: [] };
    parent.children.push(current);
    chapters.push(current);
  }
  return chapters;
}

/** Ends with a colon, or is only a bold label. */
export function leadsIn({ type, text }: Block): boolean {
  return (type === "text" || type === "item") && /[:：][*_\s]*$|^\s*\*\*[^*\n]+\*\*\s*$/.test(text);
}

/** Ties each block to the item that it is indented under, and a list, table or fence to the line that introduces it. */
function frameByLeadIns(blocks: readonly Block[]): void {
  const items: Block[] = [];
  let leadIn: Block | undefined;
  for (const block of blocks) {
    // The later parts of a table or a fence go by its first.
    if (block.frame.some(({ first }) => first < block.first)) continue;
    while ((items.at(-1)?.indent ?? -1) >= block.indent) items.pop();
    const holder = items.at(-1) ?? leadIn;
    if (holder) block.frame.push(holder);
    if (block.type === "item") items.push(block);
    else if (items.length === 0) {
      const introduces = block.type === "text" && (leadsIn(block) || opensWithCondition(block.text));
      leadIn = introduces ? block : undefined;
      // Only a label or a colon speaks for the paragraph after it.
      if (holder && block.type === "text" && !leadsIn(holder)) block.frame.pop();
    }
  }
}

function cutIntoPassages(chapter: Chapter): Passage[] {
  const runs: Block[][] = [];
  let left = chapter.blocks.reduce((size, { text }) => size + text.length, 0);
  let size = 0;
  for (const [index, block] of chapter.blocks.entries()) {
    const run = runs.at(-1);
    const previous = chapter.blocks[index - 1];
    const isBound = (previous && leadsIn(previous)) || (block.indent > 0 && size < 3 * PASSAGE_SIZE);
    const isFull = size + block.text.length / 2 > PASSAGE_SIZE && size + left > 2 * PASSAGE_SIZE;
    if (run && (isBound || !isFull || size < PASSAGE_SIZE / 5 || left < PASSAGE_SIZE / 5)) run.push(block);
    else {
      runs.push([block]);
      size = 0;
    }
    size += block.text.length;
    left -= block.text.length;
  }
  return runs.map((blocks) => ({ chapter, blocks }));
}

/** A passage's chapter, and each that holds it, up to the file. */
export function chaptersAround({ chapter }: Passage): Chapter[] {
  const chapters: Chapter[] = [];
  for (let around: Chapter | undefined = chapter; around; around = around.parent) chapters.push(around);
  return chapters;
}
