import type { Block } from "./blocks.ts";
import { directs, namesProcedure, namesStep } from "./wording.ts";

/** An item of a list that goes in order, or a paragraph such as "**Step 2:**", with the blocks that go on from it. */
export interface ListStep {
  blocks: Block[];
  before: ListStep | undefined;
}

/** The steps that each of a chapter's blocks is part of, outermost first. */
export function findListSteps(heading: Block | undefined, blocks: readonly Block[]): Map<Block, ListStep[]> {
  const steps = new Map<Block, ListStep[]>();
  const isProcedure = namesProcedure(heading?.text ?? "");
  // Bullets are steps too under "If the form has fields:", or in a chapter such as "Workflow".
  const isOrderedBullet = ({ type, indent, frame }: Block): boolean =>
    type === "item" && indent === 0 && (isProcedure || frame.some(({ text }) => directs(text)));
  // A list lies within a "Step 2" paragraph, even at the same indent.
  const rank = ({ type, indent }: Block): number => (type === "item" ? indent : -1);
  const rankOf = (step: ListStep): number => rank(step.blocks[0] as Block);

  let open: ListStep[] = [];
  for (const block of blocks) {
    const number = block.type === "item" ? /^\s*(\d+)/.exec(block.text)?.[1] : undefined;
    let holders: ListStep[];
    if (number !== undefined || isOrderedBullet(block) || (block.type === "text" && namesStep(block.text))) {
      const before = open.find((step) => rankOf(step) === rank(block));
      const step = { blocks: [], before: startsAfresh(before, number) ? undefined : before };
      holders = open = [...open.filter((outer) => rankOf(outer) < rank(block)), step];
    } else {
      // Prose at the margin is no part of an item, though the list may go on after it.
      const isApart = block.type === "text" && block.indent === 0 && block.frame.every(({ type }) => type !== "item");
      holders = isApart ? open.filter((step) => rankOf(step) < 0) : open;
    }
    for (const step of holders) step.blocks.push(block);
    steps.set(block, holders);
  }
  return steps;
}

/** A 0 starts a new list, and so does a 1, unless it follows a 0 or every item is numbered 1. */
function startsAfresh(before: ListStep | undefined, number: string | undefined): boolean {
  return number === "0" || (number === "1" && !/^\s*[01]\D/.test(before?.blocks[0]?.text ?? ""));
}
