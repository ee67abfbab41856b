/** A word with the mark after it. Any other character, as of a script without spaces, stands alone. */
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d]+[-\s_/.,:)]*|./gsu;

/** The height of a label's line, as in charts.css. */
export const LINE_HEIGHT = 16;

const pen = document.createElement("canvas").getContext("2d");

/** In pixels, in a chart's font. */
export function labelWidth(text: string, isBold = false): number {
  if (!pen) return 0;
  pen.font = `${isBold ? "bold " : ""}12px system-ui, sans-serif`;
  return Math.ceil(pen.measureText(text.trimEnd()).width);
}

export function wordsFit(text: string, width: number, isBold = false): boolean {
  return (text.match(WORD) ?? []).every((word) => labelWidth(word, isBold) <= width);
}

/** Charts break their own lines, since a box's size must be known before it is placed. */
export function wrapLabel(text: string, width: number, isBold = false): string[] {
  const pieces = (text.match(WORD) ?? []).flatMap((word) => (labelWidth(word, isBold) <= width ? word : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    const longer = lines.at(-1) + piece;
    if (labelWidth(longer, isBold) <= width) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}
