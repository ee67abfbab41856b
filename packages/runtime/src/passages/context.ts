import type { Block } from "./blocks.ts";
import { type Chapter, chaptersAround, leadsIn, type Outline, type Passage } from "./outline.ts";
import {
  citedSteps,
  directs,
  isNumbered,
  labelsBadExample,
  labelsGoodExample,
  namesBranch,
  namesProcedure,
  namesStep,
  opensWithCondition,
} from "./wording.ts";

/** How much of each earlier step comes with a passage, from the most to the least. */
export const STEP_DETAILS = ["whole", "opening", "title"] as const;
export type StepDetail = (typeof STEP_DETAILS)[number];

/** How many of a chapter's first blocks may state the condition for all of it. */
const LEAD_BLOCKS = 3;
/** How far after a bad example its good one may start. */
const EXAMPLE_BLOCKS = 6;
/** In characters. A longer block is about more than where to go, unless it opens with a condition. */
const MAX_DIRECTION = 500;

/**
 * A passage with what makes it safe to act on: its headings, the conditions under which it applies, and the steps
 * before it.
 */
export function withContext(outline: Outline, passage: Passage, detail: StepDetail): Set<Block> {
  const blocks = new Set(passage.blocks);
  const addStep = (step: readonly Block[], wanted = detail): void => {
    for (const block of wanted === "whole" ? step : opening(step, wanted)) blocks.add(block);
  };
  // "The values from step 2" needs more of that step than its title.
  const cited = new Set(passage.blocks.flatMap(({ text }) => citedSteps(text)));
  const detailOf = (step: Chapter): StepDetail =>
    detail === "title" && cited.has(numberOf(step)) ? "opening" : detail;

  for (const block of passage.blocks) {
    for (const step of outline.steps.get(block) ?? []) {
      addStep(step.blocks.filter(({ first }) => first <= block.first));
      for (let { before } = step; before && !blocks.has(before.blocks[0] as Block); { before } = before) {
        addStep(before.blocks);
      }
    }
  }
  const start = passage.blocks[0]?.first ?? 0;
  for (const chapter of chaptersAround(passage)) {
    if (chapter.heading) blocks.add(chapter.heading);
    const lead = chapter.blocks.filter(({ first }) => first < start);
    if (isStep(chapter)) addStep(lead);
    for (const block of lead.slice(0, LEAD_BLOCKS)) if (isDirection(block)) addStep(withSequel(outline, block));
    for (const block of directionTo(outline, chapter)) blocks.add(block);
    for (const step of stepsBefore(chapter)) addStep(allBlocks(step), detailOf(step));
  }
  for (const block of goodExampleAfter(outline, passage)) blocks.add(block);
  for (const block of blocks) for (const part of block.frame) blocks.add(part);
  return blocks;
}

/** The first block that says when to read another file, if one does, under its headings. */
export function directionToFile(outline: Outline, name: string): Block[] {
  const folded = name.toLowerCase();
  for (const { chapter, blocks } of outline.passages) {
    const block = blocks.find((one) => one.text.toLowerCase().includes(folded) && isDirection(one));
    if (block) return [...withContext(outline, { chapter, blocks: [block] }, "title")];
  }
  return [];
}

function isDirection({ type, text }: Block): boolean {
  if (type !== "text" && type !== "item") return false;
  return text.length <= MAX_DIRECTION ? directs(text) : opensWithCondition(text);
}

/** "First run this:" is no use without the command. */
function withSequel({ blocks }: Outline, block: Block): Block[] {
  const next = leadsIn(block) ? blocks[block.place + 1] : undefined;
  return next?.type === "code" && !next.opensFence ? [block, next] : [block];
}

/** An example of what not to do is never the only one shown. */
function goodExampleAfter({ blocks }: Outline, passage: Passage): Block[] {
  const labels = [passage.chapter.heading ?? [], ...passage.blocks.flatMap((block) => [...block.frame, block])].flat();
  const bad = labels.findLast(({ type, text }) => type !== "code" && labelsBadExample(text));
  const after = bad ? blocks.slice(bad.place + 1, bad.place + 1 + EXAMPLE_BLOCKS) : [];
  const good = after.find(({ type, text }) => type !== "code" && labelsGoodExample(text));
  return good ? opening(blocks.slice(good.place, good.place + EXAMPLE_BLOCKS), "opening") : [];
}

/** An earlier block that sends the reader to this chapter by its name or anchor, under its own heading. */
function directionTo({ passages }: Outline, { heading, parent }: Chapter): Block[] {
  const name = heading?.text.replace(/^[\s#]+|[\s#=-]+$/g, "").toLowerCase();
  if (!heading || !name || !parent) return [];
  const spellings = [`"${name}"`, `“${name}”`, `«${name}»`, `*${name}*`, `[${name}]`, `#${name.replace(/\s/g, "-")})`];
  for (const { chapter, blocks } of passages) {
    for (const block of blocks) {
      if (block.first > heading.first) return [];
      const text = block.text.length <= MAX_DIRECTION ? block.text.toLowerCase() : "";
      if (!text.includes(name.slice(0, 4)) || !spellings.some((spelling) => text.includes(spelling))) continue;
      if (isDirection(block)) return chapter.heading ? [chapter.heading, block] : [block];
    }
  }
  return [];
}

function isStep({ heading, parent }: Chapter): boolean {
  if (!heading) return false;
  if (namesStep(heading.text)) return true;
  return isNumbered(heading.text) && parent?.heading !== undefined && namesProcedure(parent.heading.text);
}

/** A step or a branch follows the steps among its earlier siblings, back to where their numbers start. */
function stepsBefore(chapter: Chapter): Chapter[] {
  if (!chapter.heading || !(isStep(chapter) || namesBranch(chapter.heading.text))) return [];
  const siblings = chapter.parent?.children ?? [];
  const steps: Chapter[] = [];
  let later = isStep(chapter) ? chapter : undefined;
  for (const step of siblings.slice(0, siblings.indexOf(chapter)).filter(isStep).reverse()) {
    if (later && numberOf(step) > numberOf(later)) break;
    steps.push(step);
    later = step;
  }
  return steps;
}

function numberOf({ heading }: Chapter): number {
  return Number(/\d+/.exec(heading?.text ?? "")?.[0]);
}

function allBlocks({ heading, blocks, children }: Chapter): Block[] {
  return [...(heading ? [heading] : []), ...blocks, ...children.flatMap(allBlocks)];
}

/** A step's heading or first block. An opening goes on to the first block that does not just announce the next. */
function opening(step: readonly Block[], detail: StepDetail): Block[] {
  const end =
    detail === "title"
      ? 0
      : step.findIndex((block) => block.type !== "heading" && !leadsIn(block) && !block.opensFence);
  return step.slice(0, end < 0 ? undefined : end + 1);
}
