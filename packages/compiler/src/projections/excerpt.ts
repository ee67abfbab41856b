import type { LineRange } from "@skillpress/model/atom";
import { oneLine, plural } from "@skillpress/model/text";
import { CUT } from "./abridge.ts";
import { headingLabel } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import type { Passage } from "./passages.ts";
import { trimPunctuation } from "./sentences.ts";
import { BACKGROUND_HEADING, RULES_HEADING, STEP } from "./wording.ts";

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

/** The shown passages in reading order. A cut within a part is marked where it is; parts left out whole are listed. */
export function renderExcerpt(
  passages: readonly Passage[],
  shown: ReadonlyMap<Passage, string>,
  namesCuts = false,
): Excerpt {
  const paragraphs: string[] = [];
  const missing: MissingPart[] = [];
  let cut: Passage[] = [];
  let previous: Passage | undefined;
  const markCut = (): void => {
    if (cut.length === 0) return;
    const names = namesCuts ? boldNames(cut) : "";
    const isDetail = previous?.type === "item" && cut.every(({ parent }) => parent === previous);
    if (isDetail) paragraphs.push(`${(paragraphs.pop() as string).replace(/ \[…\]$/, "")} ${CUT}`);
    else if (previous?.type === "text" && paragraphs.at(-1)?.endsWith(CUT)) {
      paragraphs.push(
        (paragraphs.pop() as string).slice(0, -CUT.length) + describeCut([previous, ...cut], undefined, names),
      );
    } else {
      paragraphs.push(describeCut(cut, previous, names));
      previous = undefined;
    }
    cut = [];
  };
  for (const passage of passages) {
    const text = shown.get(passage);
    if (text !== undefined) {
      // Rows after a gap stay in their table.
      if (passage.type === "row" && cut.length > 0) {
        paragraphs.push(`${paragraphs.pop()}\n| ${describeCut(cut, passage)} |`);
        cut = [];
      }
      markCut();
      const continues = previous?.block === passage.block && passage.type !== "text";
      paragraphs.push(continues ? `${paragraphs.pop()}\n${text}` : text);
      previous = passage;
    } else if (passage.heading && !shown.has(passage.heading)) {
      const part = missing.at(-1) as MissingPart;
      part.lines[1] = passage.lines[1];
      part.warns ||= passage.warns;
    } else if (passage.type === "heading") missing.push({ heading: passage, lines: [...passage.lines], warns: false });
    else cut.push(passage);
  }
  markCut();
  return { paragraphs, missing };
}

function describeCut(cut: readonly Passage[], previous: Passage | undefined, names = ""): string {
  const [first, last] = [cut[0], cut.at(-1)] as [Passage, Passage];
  const siblings = cut.filter(({ block, parent }) => block === previous?.block && parent?.type !== "item");
  const others = cut.filter(({ block, introduces }) => block !== previous?.block && !introduces);
  const kinds = new Set(others.map(({ type }) => (type === "code" ? "code" : type === "row" ? "table" : "text")));
  const more = siblings.length > 0 ? [plural(siblings.length, first.type === "row" ? "more row" : "more item")] : [];
  const warning = cut.some(({ warns }) => warns) ? ["a warning"] : [];
  return `[… ${[...more, ...kinds, ...warning].join(", ") || "text"} ${formatLines([first.lines[0], last.lines[1]])}${names}]`;
}

const NAMES_IN_CUT = 4;

/** The bold words that open the passages of a cut, which are often the other cases to the one shown. */
function boldNames(cut: readonly Passage[]): string {
  const names = cut.flatMap(({ text }) => /^(?:[-*+] |\d+[.)] )?\*\*([^*\n]{3,45})\*\*/.exec(text)?.[1] ?? []);
  if (names.length === 0) return "";
  const named = names.slice(0, NAMES_IN_CUT).map(trimPunctuation).join("; ");
  return `, on: ${named}${names.length > NAMES_IN_CUT ? "; etc." : ""}`;
}

export function formatLines([first, last]: LineRange): string {
  return first === last ? `L${first}` : `L${first}-L${last}`;
}

const LONGEST_NAME = 70;

/**
 * The closing line: where the text is, and the parts left out with their lines. Where not all can be named, rules and
 * the shallowest headings are. Cuts that give no lines of their own are covered by those of the whole. Empty if not
 * even the place fits.
 */
export function renderClosing(
  source: string,
  lines: LineRange,
  missing: readonly MissingPart[],
  budget: Budget,
  hasBareCuts = false,
): string {
  const start = `Read the rest in sources/${oneLine(source).replace(/#[^#/]*$/, "")}`;
  const rank = ({ heading: { prose, depth }, warns }: MissingPart): number =>
    warns || RULES_HEADING.test(prose) || STEP.test(prose)
      ? depth - 1.5
      : BACKGROUND_HEADING.test(prose)
        ? depth + 1.5
        : depth;
  const ranked = missing
    .map((part) => ({ ...part, rank: rank(part) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, budget.tokens >> 3)
    .map(({ heading, lines, warns }) => ({
      line: lines[0],
      name: `${nameOf(heading)}${warns ? " (with a warning)" : ""} ${formatLines(lines)}`,
    }));
  const forNames = budget.resized(ranked.length > 0 ? budget.tokens - budget.cost(start) : 0);
  for (let size = forNames.leading(ranked.map(({ name }) => name)); size > 0; size--) {
    const names = ranked.slice(0, size).sort((a, b) => a.line - b.line);
    const more = size < missing.length ? `; and ${plural(missing.length - size, "more part")}` : "";
    const whole = hasBareCuts ? `; whole text ${formatLines(lines)}` : "";
    const closing = `${start}: ${names.map(({ name }) => name).join("; ")}${more}${whole}`;
    if (budget.fits(closing)) return closing;
  }
  return [`${start}#${formatLines(lines)}`, "Read the rest in full."].find((line) => budget.fits(line)) ?? "";
}

function nameOf({ prose }: Passage): string {
  const name = STEP.test(prose) ? prose : headingLabel(prose);
  return name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME).join("").replace(/ \S*$/, "")}…` : name;
}
