import { Lines } from "@skillpress/model/markdown/lines";
import { countTokens } from "@skillpress/model/tokens";

export interface Size {
  /** Of the whole file. */
  tokens: number;
  /** Of the body. */
  lines: number;
}

export function sizeOf(text: string, frontmatterEnd: number): Size {
  const lines = new Lines(text);
  const [first, last] = lines.trim([frontmatterEnd + 1, lines.count]);
  return { tokens: countTokens(text), lines: last - first + 1 };
}

export function fits(size: Size, limits: Size): boolean {
  return size.tokens <= limits.tokens && size.lines <= limits.lines;
}
