import { sum } from "@skillpress/model/collections";
import type { OutlineSection } from "../audit/outline.ts";
import type { Candidate, Candidates } from "../split/candidates.ts";
import { type Document, onLines } from "../split/document.ts";
import { type Movable, weigh } from "./occasions.ts";

/** Neighbouring sections that go into one file. */
export interface Part {
  sections: [Movable, ...Movable[]];
  tokens: number;
  /** Set where its heading stays as well: subsections stay under it, or a link that cannot be mended points at it. */
  keepsHeading: boolean;
}

/** In tokens. A smaller file is not worth the trip to it, and a larger one is read for a fraction of what it holds. */
const FILE = { least: 100, small: 200, joined: 600, most: 1500 };
/** The least that is worth moving of what every run needs, or of the opening of a section that stays. */
const LONG_SECTION = 300;
/** What a part's row in the table costs, roughly. */
const ROW_TOKENS = 45;

/**
 * The parts to move, in source order. All that is needed only at some point or for some tasks goes. The rest goes
 * only as far as it must for `needed` tokens to be freed.
 */
export function chooseParts(
  skill: Document,
  { candidates, openings, firstStep }: Candidates,
  heldLines: readonly { line: number }[],
  needed: number,
): Part[] {
  const weighed = (candidate: Candidate): Movable => weigh(skill, candidate, firstStep);
  const bySection = new Map<OutlineSection | undefined, Movable>(candidates.map((one) => [one.section, weighed(one)]));
  const longOpenings = openings.map(weighed).filter(({ tokens }) => tokens >= LONG_SECTION);

  // A section's opening speaks for all its subsections, so it stays when they part.
  const divide = (whole: Movable): Movable[] => {
    const children = whole.section.children.flatMap((child) => bySection.get(child) ?? []);
    const isTooLarge = whole.tokens > FILE.most && children.length > 1;
    const opensBriefly = whole.tokens - sum(children, ({ tokens }) => tokens) < FILE.small;
    return isTooLarge && opensBriefly && whole.occasion !== "step" ? children.flatMap(divide) : [whole];
  };
  const keepsHeading = (movable: Movable): boolean => {
    const { lines, stubEnd } = movable;
    return (
      longOpenings.includes(movable) ||
      onLines(skill.markers, [lines[0], stubEnd]).length > 0 ||
      onLines(heldLines, [lines[0], stubEnd]).length > 0 ||
      // An HTML anchor above a heading belongs to no section, and would come to mark the next one.
      /<a\s+(?:id|name)=/i.test(skill.lines.slice([Math.max(1, lines[0] - 2), lines[0]]))
    );
  };
  const toParts = (chosen: readonly Movable[]): Part[] => {
    const parts: Part[] = [];
    for (const movable of chosen.toSorted((a, b) => a.lines[0] - b.lines[0])) {
      const part: Part = { sections: [movable], tokens: movable.tokens, keepsHeading: keepsHeading(movable) };
      const last = parts.at(-1);
      if (last && belongTogether(last, part)) {
        last.sections.push(movable);
        last.tokens += part.tokens;
      } else parts.push(part);
    }
    return parts.filter(({ tokens }) => tokens >= FILE.least);
  };

  const outermost = [...bySection.values()].filter(({ section }) => !bySection.has(section.parent));
  const all = [...outermost.flatMap(divide), ...longOpenings];
  const chosen = all.filter(({ reluctance }) => reluctance === 0);
  const reserve = all.filter(
    ({ reluctance, tokens }) => reluctance === 1 || (reluctance === 2 && tokens >= LONG_SECTION),
  );
  for (const movable of reserve.sort((a, b) => a.reluctance - b.reluctance || b.tokens - a.tokens)) {
    if (sum(toParts(chosen), ({ tokens }) => tokens - ROW_TOKENS) >= needed) break;
    chosen.push(movable);
  }
  return toParts(chosen);
}

/** Whether nothing stays between two parts. */
export function areNeighbours(earlier: Part, later: Part): boolean {
  const [{ section: last }, { section: next }] = [earlier.sections.at(-1) as Movable, later.sections[0]];
  if (earlier.keepsHeading || later.keepsHeading || last.parent !== next.parent) return false;
  const siblings = last.parent?.children;
  return siblings ? siblings[siblings.indexOf(last) + 1] === next : next.lines[0] - last.lines[1] <= 2;
}

/** A small section joins its neighbour if both are read on the same kind of occasion. */
function belongTogether(earlier: Part, later: Part): boolean {
  const smaller = Math.min(earlier.tokens, later.tokens);
  return (
    areNeighbours(earlier, later) &&
    earlier.sections[0].occasion === later.sections[0].occasion &&
    smaller < FILE.small &&
    earlier.tokens + later.tokens <= (smaller < FILE.least ? FILE.most : FILE.joined)
  );
}
