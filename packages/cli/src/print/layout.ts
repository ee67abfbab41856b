import { displayWidth, harmless } from "./terminal.ts";

/** Pads by terminal columns, of which a Chinese character takes two. */
export function pad(text: string, width: number, side: "left" | "right" = "right"): string {
  const gap = " ".repeat(Math.max(0, width - displayWidth(text)));
  return side === "left" ? gap + text : text + gap;
}

/** The width of a column that holds these texts. */
export function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, displayWidth(harmless(text))), 0);
}

/** A blank line between the blocks that have any lines, and a final line end. */
export function joinBlocks(blocks: readonly (readonly string[])[]): string {
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}
