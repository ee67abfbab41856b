import { groupBy } from "@skillpress/model/collections";
import type { Shelf } from "../shelf.ts";
import { isWhole } from "./loads.ts";
import type { Resolution } from "./resolution.ts";

/** A fenced block, or one line. */
const UNIT = /^[ \t]*(`{3,}|~{3,}).*\n(?:.*\n)*?[ \t]*\1[`~]*[ \t]*$|^.*$/gm;
const MARKER = /^\s*(?:[-*+]|\d+[.)])\s+/;
/** Shorter lines, such as labels, repeat by chance. */
const MIN_REPEAT = 20;

/** The projections in order, ready for a prompt. A core leaves out what its file's sections give in full. */
export function resolutionText(build: Shelf, resolution: Resolution): string {
  const atoms = new Map(build.manifest.atoms.map((atom) => [atom.id, atom]));
  const parts = resolution.atoms.map(({ id, level, path }) => {
    const atom = atoms.get(id);
    const text = build.read(path).toString().trimEnd();
    return { text, file: atom?.source.path ?? id, whole: atom !== undefined && isWhole(atom, level) };
  });
  for (const file of groupBy(parts, (part) => part.file).values()) {
    const given = file.flatMap(({ whole, text }) => (whole ? text : [])).join("\n");
    for (const part of file) if (given && !part.whole) part.text = withoutRepeats(part.text, given);
  }
  return parts.flatMap(({ text }) => (text ? `${text}\n` : [])).join("\n");
}

function withoutRepeats(text: string, given: string): string {
  const plain = (markdown: string): string => markdown.replace(/[*_`]/g, "").replace(/\s+/g, " ").trim();
  const known = plain(given);
  const repeats = (unit: string): boolean => {
    const words = plain(unit.replace(MARKER, ""));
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
