import type { LineRange } from "@skillpress/model/atom";
import { oneLine, plural } from "@skillpress/model/text";
import type { Budget } from "./budget.ts";
import { formatLines, type MissingPart } from "./excerpt.ts";
import type { Passage } from "./passages.ts";
import { BACKGROUND_HEADING, RULES_HEADING, STEP } from "./wording.ts";

// The last line of a core, which says where the rest is.

const LONGEST_NAME = 70;

/** The words that every closing line starts with. */
export function pointTo(source: string): string {
  return `Read the rest in sources/${oneLine(source).replace(/#[^#/]*$/, "")}`;
}

/** With the lines of the whole text. Empty if nothing fits. */
export function closeWithPlace(pointer: string, lines: LineRange, budget: Budget): string {
  return [`${pointer}#${formatLines(lines)}`, "Read the rest in full."].find((line) => budget.fits(line)) ?? "";
}

/** With the parts left out and their lines. Where not all can be named, rules and the shallowest headings are. */
export function closeWithParts(pointer: string, missing: readonly MissingPart[], budget: Budget): string | undefined {
  const forNames = budget.resized(budget.tokens - budget.cost(pointer));
  const ranked = missing.map((part) => ({ part, rank: rankOf(part) })).sort((a, b) => a.rank - b.rank);
  const named: { line: number; name: string }[] = [];
  let room = forNames.tokens;
  for (const { part } of ranked.slice(0, budget.tokens >> 3)) {
    const name = `${nameOf(part.heading)}${part.warns ? " (with a warning)" : ""} ${formatLines(part.lines)}`;
    room -= forNames.cost(name);
    if (room < 0) break;
    named.push({ line: part.lines[0], name });
  }
  for (; named.length > 0; named.pop()) {
    const names = named.toSorted((a, b) => a.line - b.line).map(({ name }) => name);
    const more = named.length < missing.length ? `; and ${plural(missing.length - named.length, "more part")}` : "";
    const closing = `${pointer}: ${names.join("; ")}${more}`;
    if (budget.fits(closing)) return closing;
  }
  return undefined;
}

function rankOf({ heading: { prose, depth }, warns }: MissingPart): number {
  if (warns || RULES_HEADING.test(prose) || STEP.test(prose)) return depth - 1.5;
  return BACKGROUND_HEADING.test(prose) ? depth + 1.5 : depth;
}

function nameOf({ prose, label }: Passage): string {
  const name = STEP.test(prose) ? prose : label;
  return name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME).join("").replace(/ \S*$/, "")}…` : name;
}
