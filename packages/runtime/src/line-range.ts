import type { LineRange } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";

/** The lines that an anchor such as `L10-L40` or `L10` names. Undefined for any other anchor. */
export function parseLineRange(path: string, anchor: string): LineRange | undefined {
  const match = /^L(\d+)(?:-L?(\d+))?$/i.exec(anchor);
  if (!match) return undefined;
  const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])];
  if (first < 1 || last < 1) throw badRange(path, anchor, "there is no line 0", "The first line is L1.");
  if (first > last) throw badRange(path, anchor, "the range runs backwards", `Did you mean "L${last}-L${first}"?`);
  return [first, last];
}

/** The anchor for some lines. */
export function formatLineRange([first, last]: LineRange): string {
  return `L${first}-L${last}`;
}

/** Refuses lines that `text`, the whole of the file at `path`, does not have. */
export function refusePastEnd(path: string, [first, last]: LineRange, text: string): void {
  const count = countLines(text);
  // The atom of an empty file is its line 1.
  if (last <= Math.max(1, count)) return;
  const anchor = first === last ? `L${first}` : formatLineRange([first, last]);
  if (count === 0) throw badRange(path, anchor, "it is empty", "Leave out the range.");
  const hint = `Ask for "${formatLineRange([first <= count ? first : 1, count])}", or a part of that.`;
  throw badRange(path, anchor, `it ends at line ${count}`, hint);
}

/** As an editor numbers them: the last line end starts no line. */
export function countLines(text: string): number {
  const lines = text.split("\n");
  return lines.at(-1) === "" ? lines.length - 1 : lines.length;
}

export function linesOf(text: string, [first, last]: LineRange): string {
  if (text === "") return "";
  const lines = text.split("\n", last).slice(first - 1);
  return `${lines.join("\n")}\n`;
}

function badRange(path: string, anchor: string, cause: string, hint: string): SkillpressError {
  return new SkillpressError("unknown-anchor", `${path} has no lines "${anchor}": ${cause}.`, {
    hint,
    details: { target: `${path}#${anchor}` },
  });
}
