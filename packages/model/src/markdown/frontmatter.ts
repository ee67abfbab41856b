import type { LineRange } from "../atom.ts";
import { startsWithFence } from "./fences.ts";
import { Lines } from "./lines.ts";

/** What keeps a frontmatter block from starting on line 1, where hosts look for it. */
export type Displacement =
  | "a blank line"
  | "a comment"
  | "a comment or heading"
  | "an invisible character"
  | "a code fence"
  | "text"
  | "indentation";

export interface FrontmatterRange {
  /** The lines of the two delimiters. */
  open: number;
  close: number;
  /** The lines that are not body: the block, and a code fence around it. */
  lines: LineRange;
  displacedBy?: Displacement;
  /** The line of a delimiter that only looks like `---`. */
  oddDelimiter?: number;
}

export const DELIMITER = /^---[ \t]*$/;
/** Editors turn `---` into a long dash, and people miscount. */
const NEARLY_DELIMITER = /^[\s\p{Cf}]*(?:-{3,}(?:ya?ml)?|-?[–—][-–—]*|－{3})[\s\p{Cf}]*$/u;
/** A byte order mark, after a round trip through Windows-1252. */
const GARBLED_MARK = /^ï»¿/;
const IDENTIFYING_KEY = /^(?:name|description|kind|subject):/im;
const MAY_PRECEDE_EXAMPLE = new Set<Displacement>(["a code fence", "a comment or heading", "text"]);
const MAX_LINES_ABOVE = 40;

/**
 * Finds the frontmatter block. Below line 1 it must have a key that frontmatter has, or it is just a pair of rules.
 * Only where a file `mustHaveOne` may it follow a fence or text, since documents show frontmatter as examples.
 */
export function findFrontmatter(lines: Lines, mustHaveOne: boolean): FrontmatterRange | "unclosed" | undefined {
  const nearly = findNearlyDelimited(lines);
  if (nearly) return nearly;
  const open = findOpening(lines);
  if (open === undefined) return undefined;
  const close = findClosing(lines, open);
  const displacedBy = displacement(lines, open);
  if (close === undefined) return displacedBy ? undefined : "unclosed";
  if (!displacedBy) return { open, close, lines: [open, close] };

  const yaml = lines.slice([open + 1, close - 1]);
  if (!IDENTIFYING_KEY.test(yaml)) return undefined;
  if (!mustHaveOne && MAY_PRECEDE_EXAMPLE.has(displacedBy)) return undefined;
  if (displacedBy === "text" && !/^name:/m.test(yaml)) return undefined;
  if (displacedBy !== "a code fence") return { open, close, lines: [open, close], displacedBy };
  return { open, close, lines: [1, startsWithFence(lines.at(close + 1)) ? close + 1 : close], displacedBy };
}

/** Only what hosts take for frontmatter: a block that opens on line 1. `end` is the offset of the line that closes it. */
export function cutFrontmatter(text: string): { yaml: string; close: number; end: number } | undefined {
  const lines = new Lines(text);
  const close = DELIMITER.test(lines.at(1)) ? findClosing(lines, 1) : undefined;
  if (close === undefined) return undefined;
  return { yaml: text.slice(lines.offset(2), lines.offset(close)), close, end: lines.offset(close) };
}

function findClosing(lines: Lines, open: number): number | undefined {
  for (let line = open + 1; line <= lines.count; line++) if (DELIMITER.test(lines.at(line))) return line;
  return undefined;
}

/** A block at the top that is plainly frontmatter, though a delimiter is not quite `---`. */
function findNearlyDelimited(lines: Lines): FrontmatterRange | undefined {
  if (!NEARLY_DELIMITER.test(lines.at(1).replace(GARBLED_MARK, "")) || !/^ *[\w-]+:/.test(lines.at(2)))
    return undefined;
  const indentOf = (text: string): number => text.search(/[^ \t]/);
  const isClosing = (text: string): boolean => NEARLY_DELIMITER.test(text) && indentOf(text) <= indentOf(lines.at(1));
  let close = 3;
  while (close <= lines.count && !isClosing(lines.at(close)) && lines.at(close).trimEnd() !== "...") close++;
  const opensPlainly = DELIMITER.test(lines.at(1).replace(/^[\s\p{Cf}]+/u, ""));
  if (close > lines.count || (opensPlainly && DELIMITER.test(lines.at(close)))) return undefined;
  const yaml = lines.slice([2, close - 1]);
  // Past a blank line and a heading, the dashes are more likely a rule in the body of a block left open.
  if (!IDENTIFYING_KEY.test(yaml.replace(/^ +/gm, "")) || yaml.includes("\n\n#") || DELIMITER.test(lines.at(close + 1)))
    return undefined;
  return { open: 1, close, lines: [1, close], oddDelimiter: opensPlainly ? close : 1 };
}

function findOpening(lines: Lines): number | undefined {
  let insideExample = false;
  // A licence in a comment may be of any length, and hold rules of its own.
  const first = /^\s*<!--.*?-->/s.exec(lines.text)?.[0].split("\n").length ?? 1;
  for (let line = first; line <= Math.min(lines.count, first + MAX_LINES_ABOVE); line++) {
    const text = lines.at(line);
    if (DELIMITER.test(line === 1 ? text.replace(/^[\s\p{Cf}]+/u, "") : text)) return insideExample ? undefined : line;
    if (startsWithFence(text) && lines.text.slice(0, lines.offset(line)).trim() !== "") insideExample = true;
  }
  return undefined;
}

function displacement(lines: Lines, open: number): Displacement | undefined {
  if (open === 1 && DELIMITER.test(lines.at(1))) return undefined;
  if (open === 1) return /^[ \t]/.test(lines.text) ? "indentation" : "an invisible character";
  const above = lines.slice([1, open - 1]).trim();
  if (above === "") return "a blank line";
  if (!/[^\s\p{Cf}]/u.test(above)) return "an invisible character";
  if (startsWithFence(above) && !above.includes("\n")) return "a code fence";
  if (above.split("\n").every((line) => /^(?:#|\s*$)/.test(line))) return "a comment or heading";
  return above.replace(/<!--.*?(?:-->|(?!.))|^\/\/[^\n]*/gms, "").trim() === "" ? "a comment" : "text";
}
