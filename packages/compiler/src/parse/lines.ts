import type { LineRange } from "@skillpress/model/atom";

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
  slice([first, last]: LineRange): string {
    const end = this.offset(last + 1);
    return this.text.slice(this.offset(first), this.text[end - 1] === "\n" ? end - 1 : end);
  }

  at(line: number): string {
    return this.slice([line, line]);
  }

  isBlank(line: number): boolean {
    return /^[ \t]*$/.test(this.at(line));
  }

  /** Drops blank lines from both ends, down to one line. */
  trim([first, last]: LineRange): LineRange {
    let [start, end] = [first, Math.min(last, this.count)];
    while (end > start && this.isBlank(end)) end--;
    while (start < end && this.isBlank(start)) start++;
    return [Math.min(start, end), end];
  }
}
