import type { LineRange } from "@skillpress/model/atom";
import { oneLine, plural } from "@skillpress/model/text";
import type { Form } from "./abridge.ts";
import { headingLabel } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import type { Passage } from "./passages.ts";
import { BACKGROUND_HEADING, GIVES_EXCEPTIONS, RULES_HEADING, STEP } from "./wording.ts";

/** A heading with nothing under it shown, and the lines that it spans. */
export interface MissingPart {
  heading: Passage;
  lines: LineRange;
  warns: boolean;
}

export interface Excerpt {
  paragraphs: string[];
  missing: MissingPart[];
}

/**
 * The shown passages in reading order. Whatever lies before, between or after them is marked in its place, with its
 * lines. Parts that are left out whole are also listed.
 */
export function renderExcerpt(passages: readonly Passage[], shown: ReadonlyMap<Passage, Form>): Excerpt {
  const paragraphs: string[] = [];
  const missing: MissingPart[] = [];
  let cut: Passage[] = [];
  let previous: Passage | undefined;
  const markCut = (next?: Passage): void => {
    const rest = previous && shown.get(previous)?.rest;
    const last = cut.at(-1) ?? previous;
    if (!last || (rest === undefined && cut.length === 0)) return;
    const first = cut[0] ?? last;
    const more = cut.length > 0 && first.block === previous?.block ? `more ${first.type}s ` : "";
    const isLimited = previous && rest === undefined && first.type === "text" && GIVES_EXCEPTIONS.test(first.prose);
    const note = cut.some(({ warns }) => warns) ? ", with a warning" : isLimited ? ", with conditions" : "";
    const mark = `[… ${more}${formatLines([rest ?? first.lines[0], last.lines[1]])}${note}]`;
    const withLines = (_: string, said?: string): string => (said ? `${mark.slice(0, -1)},${said}]` : mark);
    if (cut.length === 0)
      paragraphs.push((paragraphs.pop() as string).replace(/\[…( conditions follow)?\](?=(?:\n.*)?$)/, withLines));
    // Rows after a gap stay in their table.
    else if (next?.type === "row") paragraphs.push(`${paragraphs.pop()}\n| ${mark} |`);
    else {
      paragraphs.push(mark);
      previous = undefined;
    }
    cut = [];
  };
  for (const passage of passages) {
    const text = shown.get(passage)?.text;
    if (text !== undefined) {
      markCut(passage);
      const continues = previous?.block === passage.block && passage.type !== "text";
      paragraphs.push(continues ? `${paragraphs.pop()}\n${text}` : text);
      previous = passage;
      continue;
    }
    cut.push(passage);
    if (passage.heading && !shown.has(passage.heading)) {
      const part = missing.at(-1) as MissingPart;
      part.lines[1] = passage.lines[1];
      part.warns ||= passage.warns;
    } else if (passage.type === "heading") missing.push({ heading: passage, lines: [...passage.lines], warns: false });
  }
  markCut();
  return { paragraphs, missing };
}

export function formatLines([first, last]: LineRange): string {
  return first === last ? `L${first}` : `L${first}-L${last}`;
}

const LONGEST_NAME = 70;

/**
 * The closing line: where the text is, and the parts left out with their lines. Where not all can be named, rules and
 * the shallowest headings are. Empty if not even the place fits.
 */
export function renderClosing(
  source: string,
  lines: LineRange,
  missing: readonly MissingPart[],
  budget: Budget,
): string {
  const start = `Read the rest in sources/${oneLine(source).replace(/#[^#/]*$/, "")}`;
  const rank = ({ heading: { prose, depth }, warns }: MissingPart): number =>
    warns || RULES_HEADING.test(prose) || STEP.test(prose)
      ? depth - 1.5
      : BACKGROUND_HEADING.test(prose)
        ? depth + 1.5
        : depth;
  const ranked = missing
    .map((part) => ({ part, rank: rank(part) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, budget.tokens >> 3)
    .map(({ part: { heading, lines, warns } }) => ({
      line: lines[0],
      name: `${nameOf(heading)}${warns ? " (with a warning)" : ""} ${formatLines(lines)}`,
    }));
  const forNames = budget.resized(ranked.length > 0 ? budget.tokens - budget.cost(start) : 0);
  for (let size = forNames.leading(ranked.map(({ name }) => name)); size > 0; size--) {
    const names = ranked.slice(0, size).sort((a, b) => a.line - b.line);
    const more = size < missing.length ? `; and ${plural(missing.length - size, "more part")}` : "";
    const closing = `${start}: ${names.map(({ name }) => name).join("; ")}${more}`;
    if (budget.fits(closing)) return closing;
  }
  return [`${start}#${formatLines(lines)}`, "Read the rest in full."].find((line) => budget.fits(line)) ?? "";
}

function nameOf({ prose }: Passage): string {
  const name = STEP.test(prose) ? prose : headingLabel(prose);
  return name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME).join("").replace(/ \S*$/, "")}…` : name;
}
