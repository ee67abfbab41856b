import type { Block, ParsedFile } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { endsEarly } from "@skillpress/model/markdown/fences";
import { findConstraints } from "../audit/constraints.ts";
import { type Flow, findFlow, headsSteps, isFlowHeading, isStepHeading } from "../audit/flow.ts";
import { type OutlineSection, outlineOf, titleSection } from "../audit/outline.ts";
import { onLines } from "./document.ts";
import { BINDING, insists, reasonInHeading, reasonInText } from "./must-stay.ts";
import { countOrders, PURPOSES, type Purpose, purposeOf } from "./purpose.ts";

/** A section that may move. Its heading is copied, so that the outline and links to it still hold. */
export interface Candidate {
  section: OutlineSection;
  /** Its title, after that of the section around it if another has the same. */
  name: string[];
  /** From the heading to the last block that moves. */
  lines: LineRange;
  /** The last line that also stays: the heading's, or that of a marker which a card names. */
  stubEnd: number;
  /** Those that move, after the heading. */
  blocks: Block[];
  purpose: Purpose;
  /** That of the most needed thing in it. */
  rank: number;
}

export interface KeptSection {
  title: string;
  lines: LineRange;
  reason: string;
}

export interface Candidates {
  candidates: Candidate[];
  /** Of the sections that stay only for a subsection's sake: the text before their first subsection. */
  openings: Candidate[];
  kept: KeptSection[];
  /** Those directly under the title. */
  mainSections: OutlineSection[];
  /** The line at which the flow's steps begin. */
  firstStep?: number;
}

/** What stands between two sections: a rule, or an anchor or comment for the next heading. */
const DIVIDER = /^\s*(?:[-*_][-*_ \t]{2,}|<a\s+(?:id|name)=[^<>]*>\s*(?:<\/a>)?|<!--[^\n]*-->)\s*$/;
const RANK_OF_LISTINGS = PURPOSES.code.rank;
const RANK_WITH_ORDERS = PURPOSES.step.rank;

/** Sorts sections into those that may move and those that must stay. `heldLines` have anchors that cannot be mended. */
export function findCandidates(skill: ParsedFile, heldLines: readonly { line: number }[]): Candidates {
  const blocks = withoutTemplateHeadings(skill.blocks);
  const placed = blocks.map((block) => ({ line: block.lines[0], block }));
  const outline = outlineOf(blocks);
  const title = titleSection(outline);
  const constraints = new Set(findConstraints(blocks).map(({ lines }) => lines[0]));
  const flow = findFlow(blocks);
  const steps = stepsOf(outline, flow);
  const stepLines = new Set(steps.map(({ line }) => line));
  const titles = groupBy(outline, (section) => section.title);
  const carded = new Set(skill.cards.map(({ card }) => card.anchor));
  const cardMarkers = skill.markers.filter(({ anchor }) => carded.has(anchor));
  const frontmatterEnd = skill.frontmatter?.range.lines[1] ?? 0;

  const candidates = new Map<OutlineSection, Candidate>();
  const purposes = new Map<OutlineSection | undefined, Purpose>();
  const bound = new Set<OutlineSection | undefined>();
  const stressed = new Set<OutlineSection | undefined>();
  const kept: KeptSection[] = [];
  for (const section of outline) {
    const { parent, lines } = section;
    if (section === title || lines[0] <= frontmatterEnd) continue;
    if (bound.has(parent)) {
      bound.add(section);
      continue;
    }
    const [heading, ...body] = onLines(placed, lines).map(({ block }) => block) as [Block, ...Block[]];
    while (DIVIDER.test(body.at(-1)?.source ?? "")) body.pop();
    const isStep = stepLines.has(lines[0]) || isStepHeading(section.title);
    const purpose = purposeOf(section, body, isStep, purposes.get(parent));
    purposes.set(section, purpose);

    const isStressed = insists(section.title) || stressed.has(parent);
    if (isStressed) stressed.add(section);
    const isRule = insists(section.title) || (isStressed && !isStep && PURPOSES[purpose].rank > RANK_OF_LISTINGS);

    const binding = constraints.has(lines[0])
      ? "it holds standing constraints"
      : reasonInHeading(section.title, !parent || parent === title);
    if (binding) bound.add(section);
    const last = body.at(-1)?.lines[1] ?? heading.lines[1];
    const markers = onLines(cardMarkers, lines);
    const stubEnd = markers.find(({ sectionLine }) => sectionLine === lines[0])?.line ?? heading.lines[1];
    const isHeld = [...markers, ...onLines(heldLines, [lines[0], last])].some(({ line }) => line > stubEnd);
    const holdsFlow =
      (!isStep && onLines(steps, lines).length > 0) ||
      (!flow && isFlowHeading(section.title) && (!parent || parent === title));
    const reason =
      binding ??
      (isRule ? BINDING : undefined) ??
      (holdsFlow ? "it lays out the flow" : undefined) ??
      (isHeld ? "a card, or a link that cannot be mended, points into it" : reasonInText([heading, ...body]));
    if (reason) kept.push({ title: section.title, lines, reason });
    else if (last > stubEnd) {
      const rank = Math.max(PURPOSES[purpose].rank, isStressed || countOrders(body) > 1 ? RANK_WITH_ORDERS : 0);
      const isUnclear = (titles.get(section.title)?.length ?? 0) > 1;
      const name = [isUnclear && parent !== title && parent, section].flatMap((at) => (at ? at.title : []));
      candidates.set(section, { section, name, lines: [lines[0], last], stubEnd, blocks: body, purpose, rank });
    }
  }

  // A section takes its subsections along, so it is no freer to move than they are.
  const staying = new Set(kept.map(({ lines }) => lines[0]));
  const openings: Candidate[] = [];
  for (const section of outline.toReversed()) {
    const { parent, lines } = section;
    const outer = parent && candidates.get(parent);
    if (staying.has(lines[0]) && parent) {
      staying.add(parent.lines[0]);
      candidates.delete(parent);
      const own = parent.blocks.slice(0, parent.blocks.findLastIndex(({ source }) => !DIVIDER.test(source)) + 1);
      const last = own.at(-1)?.lines[1] ?? 0;
      if (outer && last > outer.stubEnd && !reasonInText(own))
        openings.push({ ...outer, lines: [parent.lines[0], last], blocks: own });
    } else if (outer) outer.rank = Math.max(outer.rank, candidates.get(section)?.rank ?? 0);
  }
  const mainSections = outline.filter((section) => section !== title && (!section.parent || section.parent === title));
  return { candidates: [...candidates.values()], openings, kept, mainSections, firstStep: steps[0]?.line };
}

/** In order: the steps of the main flow, and the numbered subsections of any other. */
function stepsOf(outline: readonly OutlineSection[], flow: Flow | undefined): { line: number }[] {
  const numbered = outline.filter(
    ({ title, parent }) => parent && /^\d+[.)] /.test(title) && headsSteps(parent.title) && parent.depth > 1,
  );
  return [...(flow?.steps ?? []), ...numbered].map(({ lines }) => ({ line: lines[0] })).sort((a, b) => a.line - b.line);
}

/** A fence inside one of its own length closes it early. The headings after that are still the template's. */
function withoutTemplateHeadings(blocks: readonly Block[]): Block[] {
  let inTemplate = false;
  return blocks.map((block) => {
    if (block.type === "code") {
      inTemplate = endsEarly(block.source, block.code) || (inTemplate && block.language !== "");
    }
    const { lines, source } = block;
    return inTemplate && block.type === "heading" ? { type: "other", lines, source, prose: "" } : block;
  });
}
