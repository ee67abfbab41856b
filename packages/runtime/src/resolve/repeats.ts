import { findFences } from "@skillpress/model/markdown/fences";

const MARKER = /^\s*(?:[-*+]|\d+[.)])\s+/;
/** Shorter lines, such as labels, repeat by chance. */
const MIN_REPEAT = 20;

/** A text without its list marker, emphasis and line breaks. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKER, "").replace(/[*_`]/g, "").replace(/\s+/g, " ").trim();
}

/** A core without the lines that `given` has. */
export function withoutRepeats(text: string, given: string): string {
  const known = withoutMarkup(given);
  const repeats = (unit: string): boolean => {
    const words = withoutMarkup(unit);
    return words.length >= MIN_REPEAT && known.includes(words);
  };
  const blocks: string[][] = [[]];
  for (const unit of unitsOf(text)) {
    if (unit.trim() === "") blocks.push([]);
    else blocks.at(-1)?.push(unit);
  }
  const kept = blocks.map((units, index) => {
    if (index === 0 && units[0]?.startsWith("#")) return units;
    // Part of a table is no use without its header.
    if (units[0]?.startsWith("|")) return repeats(units.join("\n")) ? [] : units;
    const rest = units.filter((unit) => !repeats(unit));
    const onlyLabel = rest.length < units.length && rest.every((unit) => unit.endsWith(":"));
    return onlyLabel ? [] : rest;
  });
  return kept.flatMap((units) => (units.length > 0 ? units.join("\n") : [])).join("\n\n");
}

/** Each fenced block, and each line outside one. */
function unitsOf(text: string): string[] {
  const closed = findFences(text).filter(({ isClosed }) => isClosed);
  const ends = new Map(closed.map(({ start, end }) => [start, end]));
  const units: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = ends.get(start) ?? text.indexOf("\n", start);
    const unit = text.slice(start, end < 0 ? undefined : end);
    units.push(unit);
    start += unit.length + 1;
  }
  return units;
}
