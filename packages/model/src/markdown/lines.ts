import type { LineRange } from "../atom.ts";

const LINE_FEED = 0x0a;

/** A text addressed by line, counting from 1. */
export class Lines {
  readonly #starts = [0];

  constructor(readonly text: string) {
    for (let end = text.indexOf("\n"); end >= 0 && end < text.length - 1; end = text.indexOf("\n", end + 1)) {
      this.#starts.push(end + 1);
    }
  }

  get count(): number {
    return this.#starts.length;
  }

  /** The offset at which a line starts; the text's length for a line past the end. */
  offset(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** Without the last line end. */
  slice(range: LineRange): string {
    return this.text.slice(this.offset(range[0]), this.#endOf(range[1]));
  }

  at(line: number): string {
    return this.text.slice(this.offset(line), this.#endOf(line));
  }

  #endOf(line: number): number {
    const end = this.offset(line + 1);
    return this.text.charCodeAt(end - 1) === LINE_FEED ? end - 1 : end;
  }

  isBlank(line: number): boolean {
    const { text } = this;
    let index = this.offset(line);
    while (text[index] === " " || text[index] === "\t") index++;
    return index === text.length || text[index] === "\n";
  }

  /** Drops blank lines from both ends, down to one line. */
  trim(range: LineRange): LineRange {
    let start = range[0];
    let end = Math.min(range[1], this.count);
    while (end > start && this.isBlank(end)) end--;
    while (start < end && this.isBlank(start)) start++;
    return [Math.min(start, end), end];
  }
}
