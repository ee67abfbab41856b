import type { Citation } from "@skillpress/compiler/lower/unit";
import type { Lines } from "@skillpress/compiler/parse/lines";
import type { Edit } from "@skillpress/model/apply-edits";

/** How far from the start of its link, code span or HTML block a target is looked for. */
const REACH = 20_000;
const BEFORE_TARGET = { link: /(?:\][(:]\s*<?|=["'])$/, path: /^$|[\s`]$/ };

/** Collects the edits that point one file's citations at other paths. */
export class Retargeter {
  readonly #edits = new Map<number, Edit>();

  constructor(readonly lines: Lines) {}

  get edits(): Edit[] {
    return [...this.#edits.values()];
  }

  /** Keeps an anchor or line number. False if the target is not in the text as it was read, as with `&amp;`. */
  point({ type, target, line, column }: Citation, path: string): boolean {
    const from = this.lines.offset(line) + column - 1;
    const text = this.lines.text.slice(from, from + REACH);
    const before = BEFORE_TARGET[type === "link" ? "link" : "path"];
    for (let at = text.indexOf(target); at >= 0; at = text.indexOf(target, at + 1)) {
      const start = from + at;
      if (this.#edits.has(start) || !before.test(text.slice(Math.max(0, at - 40), at))) continue;
      const end = start + target.search(/[#?]|:\d[\d-]*$|$/);
      this.#edits.set(start, { start, end, text: type === "link" ? asUrl(path) : path });
      return true;
    }
    return false;
  }
}

function asUrl(path: string): string {
  return path.replace(/[ "#%&'()<>?:]/g, (found) => `%${found.charCodeAt(0).toString(16).toUpperCase()}`);
}
