import type { Block, HeadingBlock, ListBlock } from "../lower/block.ts";
import { headingLabel, itemLabel, proseOf, withoutCheckbox } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { gistOf } from "./gist.ts";
import { enumerate, isLeadIn } from "./sentences.ts";
import { shortenCleanly } from "./shorten.ts";

interface Step {
  /** The author's own, since the text refers to steps by number and a section may start at step 3. */
  number: string;
  name: string;
  /** What the step says beyond its name. Worked out only when there is room for it. */
  detail: () => string;
}

interface Procedure {
  steps: Step[];
  /** Every block of the steps, from the heading or lead-in above them. */
  blocks: Block[];
}

const STEP_HEADING =
  /^(?:(?:step|phase|stage|шаг|этап|步骤|阶段) ?\d{1,2}[a-z]?(?:\.\d{1,2})?|第.{1,2}(?:步|阶段))[\s:：.、—–-]*/i;
const NUMBERED_HEADING = /^\d{1,2}[.)] /;
const PROCEDURE =
  /\b(?:steps|workflow|process|procedure|instructions|approach|quick start)\b[^a-z]*$|^(?:the )?(?:steps|workflow|process|procedure)(?: ?[:(—-]| to | for )|^checklist$|步骤|流程|шаги|порядок|процесс/i;

/** A method's steps: headings that call themselves steps, else what is numbered under a heading such as "Workflow". */
export function findProcedure(blocks: readonly Block[], title: string): Procedure | undefined {
  const named = blocks.filter((block) => block.type === "heading").filter(({ prose }) => STEP_HEADING.test(prose));
  const depth = named.reduce((least, heading) => Math.min(least, heading.depth), 6);
  const top = named.filter((heading) => heading.depth === depth);
  if (top.length > 1) return fromHeadings(top, blocks);

  let heading: Pick<HeadingBlock, "prose" | "depth"> = { prose: title, depth: 0 };
  let numbered: HeadingBlock[] = [];
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    if (block.type === "heading") {
      if (block.depth > heading.depth && NUMBERED_HEADING.test(block.prose) && isProcedure(heading.prose)) {
        numbered.push(block);
      } else if (block.depth <= (numbered[0]?.depth ?? 6)) {
        if (numbered.length > 1) break;
        numbered = [];
        heading = block;
      }
    } else if (numbered.length === 0 && block.type === "list" && block.ordered && block.items.length > 1) {
      const previous = blocks[index - 1];
      if (isProcedure(heading.prose) || isProcedure(proseOf(previous))) return fromList(block, previous);
    }
  }
  return numbered.length > 1 ? fromHeadings(numbered, blocks) : undefined;
}

function isProcedure(prose: string): boolean {
  return prose.length < 200 && PROCEDURE.test(headingLabel(prose));
}

function fromHeadings(headings: readonly HeadingBlock[], blocks: readonly Block[]): Procedure {
  const bodies = new Map<Block, Block[]>(headings.map((heading) => [heading, []]));
  const depth = headings[0]?.depth ?? 0;
  const covered: Block[] = [];
  let body: Block[] | undefined;
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    if (block.type === "heading" && block.depth <= depth) body = bodies.get(block);
    else body?.push(block);
    if (body || (block.type === "heading" && block.depth < depth && blocks[index + 1] === headings[0]))
      covered.push(block);
  }
  const steps = headings.map((heading, index): Step => {
    const name = headingLabel(heading.prose.replace(STEP_HEADING, "")) || heading.prose;
    const number = /^\D{0,6}(\d{1,2}[a-z]?(?:\.\d{1,2})?)/.exec(heading.prose)?.[1] ?? `${index + 1}`;
    return { number, name, detail: () => gistOf(bodies.get(heading) ?? [], name) };
  });
  return { steps, blocks: covered };
}

function fromList(list: ListBlock, previous: Block | undefined): Procedure {
  const steps = list.items.map((item, index): Step => {
    const name = itemLabel(item);
    const detail = (): string => {
      const words = withoutCheckbox(item.prose)
        .slice(name.length)
        .replace(/^[\s:：.。—–-]+/, "");
      if (words !== "" && !isLeadIn(words)) return words;
      return item.items.length > 0 ? `${words} ${enumerate(item.items.map(itemLabel))}`.trim() : "";
    };
    return { number: `${index + 1}`, name, detail };
  });
  return { steps, blocks: previous?.type === "heading" ? [previous, list] : [list] };
}

/** The steps by name: all, or the first few. Empty if not even two fit. */
export function renderSteps({ steps }: Procedure, budget: Budget): string {
  const listed = budget.longest(Math.min(steps.length, budget.tokens), (size) => {
    const lines = steps.slice(0, size).map(({ number, name }) => `${number}. ${name}`);
    return [size < steps.length ? `Steps (${size} of ${steps.length}):` : "Steps:", ...lines].join("\n");
  });
  return listed && listed.size > 1 ? listed.text : "";
}

const SMALLEST_DETAILED_STEP = 16;

/** Every step with what it says, where `isNew` allows. Empty if there is no room for that. */
export function renderDetailedSteps({ steps }: Procedure, budget: Budget, isNew: (text: string) => boolean): string {
  if (budget.tokens < steps.length * SMALLEST_DETAILED_STEP) return "";
  let room = budget.tokens - 2;
  const lines = steps.map(({ number, name, detail }, index) => {
    const words = detail();
    const share = budget.resized(room / (steps.length - index));
    const detailed = words && shortenCleanly(words, share, `${number}. ${name} — `)?.text;
    const line = detailed && isNew(detailed) ? detailed : `${number}. ${name}`;
    room -= budget.cost(line);
    return line;
  });
  const text = ["Steps:", ...lines].join("\n");
  return budget.fits(text) ? text : "";
}
