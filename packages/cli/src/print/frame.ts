import type { Position } from "@skillpress/model/diagnostic";
import { displayWidth, harmless, type Style } from "./terminal.ts";

/** In terminal columns. */
const MAX_EXCERPT = 96;
const MAX_LEAD = 56;

/** A source line with a caret under the column. A long line is cut to the part around the caret. */
export function formatFrame(text: string, { line, column }: Position, style: Style): string[] {
  const offset = Math.min(Math.max(column - 1, 0), text.length);
  const tail = clip(text.slice(offset), MAX_EXCERPT, "start");
  const lead = clip(text.slice(0, offset), Math.max(MAX_LEAD, MAX_EXCERPT - displayWidth(tail)), "end");
  const leadWidth = displayWidth(lead);
  const excerpt = lead + clip(text.slice(offset), MAX_EXCERPT - leadWidth, "start");
  const number = String(line).padStart(4);
  return [
    `${style.dim(`${number} │`)} ${excerpt}`.trimEnd(),
    `${style.dim(`${" ".repeat(number.length)} │`)} ${" ".repeat(leadWidth)}${style.bold("^")}`,
  ];
}

/** Printable text of at most `width` columns, keeping one end and marking a cut with an ellipsis. */
function clip(text: string, width: number, keep: "start" | "end"): string {
  // Far more than can fit, so that the work does not grow with the line.
  const near = keep === "start" ? text.slice(0, width * 4) : text.slice(-width * 4);
  const printable = harmless(near.replaceAll("\t", "    "));
  if (near.length === text.length && displayWidth(printable) <= width) return printable;

  const characters = keep === "start" ? [...printable] : [...printable].reverse();
  const kept: string[] = [];
  let room = width - 1;
  for (const character of characters) {
    room -= displayWidth(character);
    if (room < 0) break;
    kept.push(character);
  }
  return keep === "start" ? `${kept.join("")}…` : `…${kept.reverse().join("")}`;
}
