import type { ParsedFile } from "@skillpress/compiler/markdown";
import { sum } from "@skillpress/model/collections";
import { countTokens } from "@skillpress/model/tokens";
import { type Candidate, findCandidates } from "./candidates.ts";
import { holdsLine } from "./document.ts";
import { headsGuidance, PURPOSES } from "./purpose.ts";

const MOST_NAMED = 3;
/** Less is not worth naming: in tokens, and as a share of what has to go. */
const LEAST = { tokens: 50, share: 0.1 };

/**
 * The first few sections to move so as to save `excess` tokens, in `split`'s order: examples and reference material
 * lead. Steps, orders and lists of the skill's other files are never among them.
 */
export function worthMoving(skill: ParsedFile, excess: number): { title: string; tokens: number }[] {
  const routes = ({ lines }: Candidate): boolean =>
    skill.citations.filter(({ line, target }) => holdsLine(lines, line) && /\.md(?:#|$)/i.test(target)).length > 1;
  const options = findCandidates(skill, [])
    .candidates.filter(({ rank, section }) => rank <= PURPOSES.topic.rank && !headsGuidance(section))
    .map((candidate) => ({ ...candidate, tokens: countTokens(skill.lines.slice(candidate.lines)) }))
    .filter(({ tokens }) => tokens >= Math.max(LEAST.tokens, LEAST.share * excess))
    .sort((a, b) => a.rank - b.rank || b.tokens - a.tokens);
  const chosen: typeof options = [];
  for (const option of options) {
    if (chosen.length === MOST_NAMED || sum(chosen, ({ tokens }) => tokens) >= excess) break;
    const overlaps = chosen.some(({ lines }) => lines[0] <= option.lines[1] && option.lines[0] <= lines[1]);
    if (!overlaps && !routes(option)) chosen.push(option);
  }
  return chosen.map(({ section, tokens }) => ({ title: section.title, tokens }));
}
