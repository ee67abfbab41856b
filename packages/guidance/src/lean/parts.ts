import { sum } from "@skillpress/model/collections";
import { countTokens } from "@skillpress/model/tokens";
import type { OutlineSection } from "../audit/outline.ts";
import type { Candidate } from "../split/candidates.ts";
import { type Document, onLines } from "../split/document.ts";
import type { Purpose } from "../split/purpose.ts";

/** Neighbouring sections that go into one file. */
export interface Part {
  sections: [Candidate, ...Candidate[]];
  tokens: number;
  /** Set where something that cannot be mended links to its heading, which therefore stays as well. */
  keepsHeading: boolean;
}

/** In tokens. A smaller file is not worth the trip to it, and a larger one is read for a fraction of what it holds. */
const FILE = { least: 100, small: 200, joined: 600, most: 1500 };
/** What a part's row in the table costs, roughly. */
const ROW_TOKENS = 45;

/**
 * The parts to move, in source order. All that is needed only at some point or for some tasks goes. What guides the
 * whole task goes only as far as it must for `needed` tokens to be freed.
 */
export function chooseParts(
  skill: Document,
  candidates: readonly Candidate[],
  heldLines: readonly { line: number }[],
  needed: number,
): Part[] {
  const bySection = new Map<OutlineSection | undefined, Candidate>(candidates.map((one) => [one.section, one]));
  const sizes = new Map(candidates.map((one) => [one, countTokens(skill.lines.slice(one.lines))]));
  const sizeOf = (candidate: Candidate): number => sizes.get(candidate) ?? 0;
  const childrenOf = ({ section }: Candidate): Candidate[] =>
    section.children.flatMap((child) => bySection.get(child) ?? []);

  // A section's opening speaks for all its subsections, so it stays when they part.
  const divide = (candidate: Candidate): Candidate[] => {
    const children = childrenOf(candidate);
    const isTooLarge = sizeOf(candidate) > FILE.most && children.length > 1;
    const opensBriefly = sizeOf(candidate) - sum(children, sizeOf) < FILE.small;
    return isTooLarge && opensBriefly && candidate.purpose !== "step" ? children.flatMap(divide) : [candidate];
  };
  const toParts = (chosen: readonly Candidate[]): Part[] => {
    const parts: Part[] = [];
    for (const candidate of chosen.toSorted((a, b) => a.lines[0] - b.lines[0])) {
      const { lines, stubEnd, section } = candidate;
      const isCarded = skill.markers.some(({ line }) => line === stubEnd && line > lines[0]);
      const keepsHeading =
        isCarded || onLines(heldLines, [lines[0], stubEnd]).length > 0 || hasAnchorAbove(skill, section);
      const part: Part = { sections: [candidate], tokens: sizeOf(candidate), keepsHeading };
      const last = parts.at(-1);
      if (last && belongTogether(last, part)) {
        last.sections.push(candidate);
        last.tokens += part.tokens;
      } else parts.push(part);
    }
    return parts.filter(({ tokens }) => tokens >= FILE.least);
  };

  const whole = candidates.filter(({ section }) => !bySection.has(section.parent)).flatMap(divide);
  const chosen = whole.filter((candidate) => !guidesTask(candidate));
  for (const candidate of whole.filter(guidesTask).sort((a, b) => sizeOf(b) - sizeOf(a))) {
    if (sum(toParts(chosen), ({ tokens }) => tokens - ROW_TOKENS) >= needed) break;
    chosen.push(candidate);
  }
  return toParts(chosen);
}

function guidesTask({ purpose }: Candidate): boolean {
  return purpose === "guidance";
}

/** An HTML anchor above a heading belongs to no section, and would come to mark the next one. */
function hasAnchorAbove({ lines }: Document, { lines: [first] }: OutlineSection): boolean {
  return /<a\s+(?:id|name)=/i.test(lines.slice([Math.max(1, first - 2), first]));
}

/** A small section joins its neighbour if both are read on the same kind of occasion. */
function belongTogether(earlier: Part, later: Part): boolean {
  const [last, next] = [earlier.sections.at(-1) as Candidate, later.sections[0]];
  const siblings = last.section.parent?.children;
  const areNeighbours = siblings
    ? siblings[siblings.indexOf(last.section) + 1] === next.section
    : next.section.parent === undefined && next.lines[0] - last.section.lines[1] <= 2;
  return (
    areNeighbours &&
    !earlier.keepsHeading &&
    !later.keepsHeading &&
    occasionOf(last) === occasionOf(next) &&
    Math.min(earlier.tokens, later.tokens) < FILE.small &&
    (earlier.tokens + later.tokens <= FILE.joined || Math.min(earlier.tokens, later.tokens) < FILE.least)
  );
}

export type Occasion = Exclude<Purpose, "code" | "table" | "reference">;

export function occasionOf({ purpose }: Candidate): Occasion {
  return purpose === "code" || purpose === "table" || purpose === "reference" ? "topic" : purpose;
}
