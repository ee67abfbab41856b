import type { Block } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { bareTitle, type OutlineSection, outlineOf, titleSection } from "./outline.ts";

export interface Step {
  title: string;
  lines: LineRange;
  /** For a row of a table: the headings of the columns that it fills. */
  columns?: string[];
}

/** The steps that a skill goes through once. */
export interface Flow {
  /** The heading over the steps; that of the first step, if they have none in common. */
  title: string;
  lines: LineRange;
  steps: Step[];
}

const HAN_NUMBER = "[零一二三四五六七八九十]{1,3}";
const STEP = new RegExp(
  String.raw`^[^\p{L}\d]{0,8}(?:\d{1,2}[.)] )?(?:(?:step|phase|stage|步[骤驟]|[阶階]段)\s*(\d{1,3}(?:\.\d+|[a-z]\b)?|${HAN_NUMBER})|第\s*(\d{1,3}|${HAN_NUMBER})\s*(?:步|[阶階]段))`,
  "iu",
);
const NUMBERED = new RegExp(String.raw`^(\d{1,2}|${HAN_NUMBER})(?:[.)](?!\d)|[、．）:：])`);
const FLOW =
  /(?:^|\s)(?:work ?flow|process|procedure|steps|flow|instructions|phases)(?:$|\s*[(（:—–]| - | overview$)|^(?:how it works|step[- ]by[- ]step)|(?:流程|步[骤驟]|工作流|[步]法)(?:$|[\s(（:：]|概览|总览)/i;
const PART_LABELS = [/(?:\binputs?|[输輸]入)\W{0,2}[:：]/gi, /(?:\boutputs?|[输輸]出)\W{0,2}[:：]/gi];
const NOT_FLOW = /\b(?:next|examples?|sample|troubleshooting|install\w*|data|control|custom)\b|示例|后续|安装/i;

/** Numbered subsections of these are steps. A numbered list under one may only describe something. */
const SEQUENCE = /\b(?:loop|pipeline|cycle|playbook|runbook)$|循环$/i;

export function isStepHeading(title: string): boolean {
  return STEP.test(title);
}

/** Whether a heading announces a flow, in English or Chinese. */
export function isFlowHeading(title: string): boolean {
  const bare = bareTitle(title);
  return FLOW.test(bare) && !NOT_FLOW.test(bare);
}

/** Whether the numbered headings under this one are steps. */
export function headsSteps(title: string): boolean {
  return isFlowHeading(title) || (SEQUENCE.test(bareTitle(title)) && !NOT_FLOW.test(title));
}

/** A skill's main flow: the first run of "Step N" headings, or of numbered items under a heading such as "Workflow". */
export function findFlow(blocks: readonly Block[]): Flow | undefined {
  const outline = outlineOf(blocks);
  const title = titleSection(outline);
  const fromHeadings = (siblings: OutlineSection[], over?: OutlineSection): Flow | undefined => {
    const named = over !== undefined && over !== title && headsSteps(over.title);
    const labelled = firstRun(siblings, STEP);
    const steps = labelled.length > 1 || !named ? labelled : firstRun(siblings, NUMBERED);
    const [first, last] = [steps[0], steps.at(-1)];
    if (!first || !last || first === last) return undefined;
    return named
      ? { title: over.title, lines: over.lines, steps }
      : { title: first.title, lines: [first.lines[0], last.lines[1]], steps };
  };
  const byHeadings = [
    fromHeadings(outline.filter(({ parent }) => !parent)),
    ...outline.map((section) => (isAside(section, title) ? undefined : fromHeadings(section.children, section))),
  ].find(Boolean);
  if (byHeadings) return byHeadings;

  for (const section of outline) {
    const steps = isFlowHeading(section.title) && !isAside(section, title) ? stepsIn(section) : [];
    if (steps.length > 1 && !isNarrative(steps)) return { title: section.title, lines: section.lines, steps };
  }
  // Steps that label their input and output are a flow, whatever their heading.
  for (const section of outline.filter((one) => !isAside(one, title))) {
    const numbered = firstRun(section.children, NUMBERED);
    const steps = numbered.length > 1 ? numbered : stepsIn(section);
    const own = numbered.length > 1 ? section.children.flatMap((child) => child.blocks) : section.blocks;
    if (steps.length > 1 && labelsParts(own, steps)) return { title: section.title, lines: section.lines, steps };
  }
  return undefined;
}

function labelsParts(blocks: readonly Block[], steps: readonly Step[]): boolean {
  const text = [
    ...steps.flatMap(({ columns = [] }) => columns.map((column) => `${column}:`)),
    ...blocks.flatMap(({ type, source }) => (type === "code" ? [] : source)),
  ].join("\n");
  return PART_LABELS.every((label) => (text.match(label)?.length ?? 0) > 1);
}

/** "Reads the file" tells what something else does; a step says "Read the file". */
function isNarrative(steps: readonly Step[]): boolean {
  return 2 * steps.filter(({ title }) => /^[A-Z][a-z]+[^\Wsiu]s [^-–—]/.test(title)).length > steps.length;
}

/** Steps in an example, or in installation notes, are not the skill's own. */
function isAside(section: OutlineSection, title: OutlineSection | undefined): boolean {
  for (let at: OutlineSection | undefined = section; at && at !== title; at = at.parent)
    if (NOT_FLOW.test(at.title) && !isStepHeading(at.title)) return true;
  return false;
}

/** Numbering that starts again is another flow, and "2b" or "2.5" is part of step 2. */
function firstRun(siblings: readonly OutlineSection[], pattern: RegExp): Step[] {
  const steps: Step[] = [];
  let previous: string | undefined;
  for (const { title, lines } of siblings) {
    const number = pattern
      .exec(title)
      ?.slice(1)
      .find(Boolean)
      ?.replace(/\.\d+$|[a-z]$/i, "");
    if (number === undefined) continue;
    const last = steps.at(-1);
    if (last && number === previous) last.lines = [last.lines[0], lines[1]];
    else if (Number(number) < Number(previous) || (last && number === "一" && previous !== "零")) break;
    else steps.push({ title, lines });
    previous = number;
  }
  return steps;
}

function stepsIn({ blocks, lines }: OutlineSection): Step[] {
  const leads = blocks.filter((block) => block.type === "paragraph" && STEP.test(block.prose));
  if (leads.length > 1) {
    return leads.map((block, index) => ({
      title: "prose" in block ? block.prose : "",
      lines: [block.lines[0], (leads[index + 1]?.lines[0] ?? lines[1] + 1) - 1],
    }));
  }
  const items: Step[] = [];
  for (const block of blocks) {
    if (
      block.type === "table" &&
      items.length === 0 &&
      /^(?:#|steps?|phases?|步[骤驟]|[阶階]段)$/i.test(block.rows[0]?.[0] ?? "")
    )
      return rowSteps(block.rows, block.lines[0]);
    const last = items.at(-1);
    if (block.type === "list" && block.ordered) {
      if (last && /^\s*[01][.)]/.test(block.source)) break;
      for (const { prose, lines: range } of block.items) items.push({ title: prose, lines: range });
    } else if (last) last.lines = [last.lines[0], block.lines[1]];
  }
  return items;
}

function rowSteps([header = [], ...rows]: string[][], firstLine: number): Step[] {
  return rows.map((cells, index) => ({
    title: cells.slice(0, /^\d+$/.test(cells[0] ?? "") ? 2 : 1).join(" "),
    lines: [firstLine + 2 + index, firstLine + 2 + index],
    columns: header.filter((_, column) => /[\p{L}\d]/u.test(cells[column] ?? "")),
  }));
}
