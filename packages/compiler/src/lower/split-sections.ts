import { slugify } from "@skillpress/model/ids";
import type { Block, HeadingBlock } from "./block.ts";

/** A stretch of blocks that becomes a section. */
export interface Part {
  blocks: Block[];
  slug: string;
  title: string;
  /** The heading of the section that this part was cut from. */
  within?: string;
}

interface Measure {
  tokens(blocks: readonly Block[]): number;
  limit: number;
}

/** An introduction below this share of the limit is left to the file's own `core`. */
const MIN_INTRODUCTION_SHARE = 0.2;
const MAX_TITLES_IN_RUN = 3;

function isHeading(block: Block | undefined): block is HeadingBlock {
  return block?.type === "heading";
}

function hasContent(blocks: readonly Block[]): boolean {
  return blocks.some((block) => block.type !== "heading" && (!("prose" in block) || block.prose !== ""));
}

function cutBefore(blocks: readonly Block[], isCut: (block: Block, index: number) => boolean): Block[][] {
  const groups: Block[][] = [];
  blocks.forEach((block, index) => {
    if (index === 0 || isCut(block, index)) groups.push([block]);
    else groups.at(-1)?.push(block);
  });
  return groups;
}

function shallowest(headings: readonly HeadingBlock[]): number {
  return headings.reduce((depth, heading) => Math.min(depth, heading.depth), Infinity);
}

/** Splits a file at its top section headings, and cuts what is still too long into runs. */
export function splitSections(blocks: readonly Block[], fileTitle: string, measure: Measure): Part[] {
  const tops = topHeadings(blocks, measure);
  const parts = cutBefore(blocks, (block) => tops.has(block)).flatMap((group) => {
    const [first] = group;
    if (isHeading(first) && tops.has(first))
      return nameRuns(group, slugify(first.prose) || "section", first.prose, measure);
    const isWorthLoading = measure.tokens(group) > measure.limit * MIN_INTRODUCTION_SHARE;
    return isWorthLoading ? nameRuns(group, "intro", fileTitle, measure) : [];
  });
  // A lone part would only repeat the file.
  return parts.length === 1 && parts[0]?.blocks.length === blocks.length ? [] : parts;
}

/** The shallowest headings below the title and any subtitle. A long chapter among several is split at its own. */
function topHeadings(blocks: readonly Block[], measure: Measure): Set<Block> {
  let headings = blocks.filter(isHeading);
  const isTitle = ([first, ...rest]: HeadingBlock[]): boolean => first !== undefined && first.depth < shallowest(rest);
  while (isTitle(headings) && (headings.length > 1 || headings[0]?.depth === 1)) headings = headings.slice(1);

  // A heading is on top if none before it is shallower, which also serves files that start at ### and go on at ##.
  const tops = new Set<Block>();
  let depth = Infinity;
  for (const heading of headings) {
    depth = Math.min(depth, heading.depth);
    if (heading.depth === depth) tops.add(heading);
  }
  if (depth > 1) return tops;
  for (const chapter of cutBefore(blocks, (block) => isHeading(block) && block.depth === 1)) {
    if (measure.tokens(chapter) <= measure.limit) continue;
    for (const block of chapter) if (isHeading(block) && block.depth === 2) tops.add(block);
  }
  return tops;
}

function nameRuns(section: Block[], slug: string, title: string, measure: Measure): Part[] {
  let current = { slug, title, count: 0 };
  return cutIntoRuns(section, measure)
    .filter(hasContent)
    .map((blocks, index) => {
      const [first] = blocks;
      if (index > 0 && isHeading(first)) {
        current = { slug: `${slug}--${slugify(first.prose) || "section"}`, title: runTitle(first, blocks), count: 0 };
      }
      const count = ++current.count;
      return {
        blocks,
        slug: count > 1 ? `${current.slug}--part-${count}` : current.slug,
        title: count > 1 ? `${current.title} (part ${count})` : current.title,
        within: current.slug === slug ? undefined : title,
      };
    });
}

/** A run that goes on through its heading's siblings is named after all of them, or its first and last. */
function runTitle(first: HeadingBlock, run: readonly Block[]): string {
  const titles = run.filter(isHeading).flatMap(({ depth, prose }) => (depth <= first.depth ? prose : []));
  return titles.length > MAX_TITLES_IN_RUN ? `${first.prose} to ${titles.at(-1)}` : titles.join(" / ");
}

function cutIntoRuns(blocks: Block[], measure: Measure): Block[][] {
  if (measure.tokens(blocks) <= measure.limit) return [blocks];
  const depth = shallowest(blocks.slice(1).filter(isHeading));
  const byHeading = depth < Infinity;
  const pieces = byHeading
    ? cutBefore(blocks, (block) => isHeading(block) && block.depth === depth)
    : cutBefore(blocks, (_, index) => !leadsIn(blocks[index - 1]));

  const runs: Block[][] = [];
  let room = 0;
  for (const piece of pieces) {
    const tokens = measure.tokens(piece) + 1;
    const cut = byHeading && tokens > measure.limit ? cutIntoRuns(piece, measure) : [piece];
    const last = runs.at(-1);
    // A heading never stands alone: it goes with what follows, whatever the size.
    const joins = last && (tokens <= room || !hasContent(last));
    if (joins) for (const block of cut.shift() ?? []) last.push(block);
    for (const run of cut) runs.push(run);
    room = (joins ? room : measure.limit) - tokens;
  }
  return runs;
}

function leadsIn(block: Block | undefined): boolean {
  return isHeading(block) || (block?.type === "paragraph" && /[:：]$/.test(block.prose));
}
