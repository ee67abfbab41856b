import type { Block, HeadingBlock, ListBlock } from "../lower/block.ts";
import { headingLabel, itemLabel, proseOf } from "./blocks.ts";

export interface Steps {
  names: string[];
  /** The headings or the list that they come from. */
  blocks: Block[];
}

const STEP_HEADING =
  /^(?:(?:step|phase|stage|шаг|этап|步骤|阶段) ?\d{1,2}[a-z.\d]{0,2}|第.{1,2}(?:步|阶段))[\s:：.、—–-]*/i;
const NUMBERED_HEADING = /^\d{1,2}[.)] /;
const PROCEDURE =
  /\b(?:steps|workflow|process|procedure|instructions|approach|checklist|how to|quick start)\b|步骤|流程|шаги|порядок|процесс/i;

/** A method's steps: headings that call themselves steps, else what is numbered under a heading such as "Workflow". */
export function findSteps(blocks: readonly Block[], title: string): Steps | undefined {
  const headings = blocks.filter((block) => block.type === "heading");
  const named = headings.filter((heading) => STEP_HEADING.test(heading.prose));
  const depth = named.reduce((least, heading) => Math.min(least, heading.depth), 6);
  const top = named.filter((heading) => heading.depth === depth);
  if (top.length > 1) return fromHeadings(top);

  let heading: Pick<HeadingBlock, "prose" | "depth"> = { prose: title, depth: 0 };
  let numbered: HeadingBlock[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === "heading") {
      if (PROCEDURE.test(heading.prose) && block.depth > heading.depth && NUMBERED_HEADING.test(block.prose)) {
        numbered.push(block);
      } else if (block.depth <= (numbered[0]?.depth ?? 6)) {
        if (numbered.length > 1) break;
        numbered = [];
        heading = block;
      }
    } else if (numbered.length === 0 && block.type === "list" && block.ordered && block.items.length > 1) {
      if (PROCEDURE.test(heading.prose) || PROCEDURE.test(proseOf(blocks[index - 1]))) return fromList(block);
    }
  }
  return numbered.length > 1 ? fromHeadings(numbered) : undefined;
}

function fromHeadings(headings: HeadingBlock[]): Steps {
  const names = headings.map(({ prose }) => headingLabel(prose.replace(STEP_HEADING, "")) || prose);
  return { names, blocks: headings };
}

function fromList(list: ListBlock): Steps {
  return { names: list.items.map(itemLabel), blocks: [list] };
}
