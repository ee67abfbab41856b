import type { Level, LineRange } from "../../atom.ts";
import { sum } from "../../collections.ts";
import type { Lines } from "../../markdown/lines.ts";
import { damagedBuild } from "../manifest.ts";

/** Text of its own, or a range of the atom's decoded source, in UTF-16 units. */
type Piece = string | [start: number, end: number];

/** An atom's three projections, with nothing that its source or its description already holds. */
export interface PackedText {
  /** Absent if it is the description. */
  summary?: string;
  /** What `core` and `full` both start with. */
  head: string;
  full: Piece[];
  /** Absent if it is `full`. */
  core?: Piece[];
}

/** A shorter line is not worth a range of its own. */
const SHORTEST_RANGE = 24;
/** Bounds the search in a huge file whose projection has many lines that are not in it. */
const SEARCHES = { least: 64, characters: 20_000_000 };
/** In characters. A few ranges of one large source could otherwise ask for more than a string holds. */
const LONGEST_TEXT = 2 ** 28;

export function packText(
  { summary, core, full }: Record<Level, string>,
  description: string,
  source: Lines,
  lines: LineRange,
): PackedText {
  // A YAML escape can give half a character, which JSON would keep and a UTF-8 file cannot.
  const text = { summary: summary.toWellFormed(), core: core.toWellFormed(), full: full.toWellFormed() };
  const start = source.offset(lines[0]);
  const own = source.text.slice(start, source.offset(lines[1] + 1));
  const opening = text.full.slice(0, text.full.indexOf("\n\n") + 1);
  const head = text.core.startsWith(opening) ? opening : "";
  return {
    summary: text.summary === `${description}\n` ? undefined : text.summary,
    head,
    full: toPieces(text.full, head.length, own, start),
    core: text.core === text.full ? undefined : toPieces(text.core, head.length, own, start),
  };
}

export function unpackText(packed: PackedText, level: Level, description: string, readSource: () => string): string {
  if (level === "summary") return packed.summary ?? `${description}\n`;
  const pieces = packed[level] ?? packed.full;
  const source = pieces.some(Array.isArray) ? readSource() : "";
  const ranges = pieces.filter((piece) => typeof piece !== "string");
  const isInSource = ([start, end]: [number, number]): boolean => start <= end && end <= source.length;
  if (!ranges.every(isInSource) || sum(ranges, ([start, end]) => end - start) > LONGEST_TEXT) {
    throw damagedBuild("a shard asks for text that its source does not have");
  }
  return packed.head + pieces.map((piece) => (typeof piece === "string" ? piece : source.slice(...piece))).join("");
}

/** Looks for each line of `text` in `source`, and widens a find as far as the two agree. */
function toPieces(text: string, from: number, source: string, sourceStart: number): Piece[] {
  const pieces: Piece[] = [];
  let searches = Math.max(SEARCHES.least, SEARCHES.characters / source.length);
  let done = from;
  for (let start = from; start < text.length && searches > 0; ) {
    let end = text.indexOf("\n", start) + 1 || text.length;
    const found = end - start > SHORTEST_RANGE && searches-- ? source.indexOf(text.slice(start, end - 1)) : -1;
    if (found >= 0) {
      const shift = found - start;
      while (start > done && text.charCodeAt(start - 1) === source.charCodeAt(start - 1 + shift)) start--;
      // Most of a `full` is the rest of its source.
      end = source.slice(found, text.length - 1 + shift) === text.slice(found - shift, -1) ? text.length - 1 : end - 1;
      while (end < text.length && text.charCodeAt(end) === source.charCodeAt(end + shift)) end++;
      if (start > done) pieces.push(text.slice(done, start));
      pieces.push([sourceStart + start + shift, sourceStart + end + shift]);
      done = end;
    }
    start = end;
  }
  if (done < text.length) pieces.push(text.slice(done));
  return pieces;
}
