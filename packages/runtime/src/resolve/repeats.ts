/** A fenced block, or one line. */
const UNIT = /^[ \t]*(`{3,}|~{3,}).*\n(?:.*\n)*?[ \t]*\1[`~]*[ \t]*$|^.*$/gm;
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
  for (const unit of text.match(UNIT) ?? []) {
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
