import type { Position } from "@skillpress/model/diagnostic";
import type { Lines } from "@skillpress/model/markdown/lines";

const SPACE = /[\s\u200b\u200e\u200f\u2060]*/y;
const INDENT = /[^\S\n]{0,500}/y;
const COMMENT = /\/\/[^\n]*/y;
const REST_OF_LINE = /[^\n]*/y;

/** A place in a text. Every pattern given to it must be sticky. */
export class Cursor {
  offset = 0;
  readonly text: string;

  constructor(readonly lines: Lines) {
    this.text = lines.text;
  }

  /** Empty at the end of the text. */
  get next(): string {
    return this.text.charAt(this.offset);
  }

  peek(pattern: RegExp, offset = this.offset): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.offset += match?.[0].length ?? 0;
    return match;
  }

  takeLine(): string {
    return this.take(REST_OF_LINE)?.[0] ?? "";
  }

  skipSpaceAndComments(): void {
    do this.take(SPACE);
    while (this.take(COMMENT));
  }

  position(offset = this.offset): Position {
    let [line, last] = [1, this.lines.count];
    while (line < last) {
      const middle = (line + last + 1) >> 1;
      if (this.lines.offset(middle) <= offset) line = middle;
      else last = middle - 1;
    }
    return { line, column: offset - this.lines.offset(line) + 1 };
  }

  /** In characters, a tab being one. */
  indentOf(line: number): number {
    return this.peek(INDENT, this.lines.offset(line))?.[0].length ?? 0;
  }
}
