import type { Citation } from "@skillpress/compiler/markdown";
import type { Edit } from "@skillpress/model/apply-edits";
import type { Lines } from "@skillpress/model/markdown/lines";
import { asDestination, type Destination, destinationsIn, readsAs } from "@skillpress/model/markdown/links";

/** How far from the start of its link, code span or HTML block a target is looked for. */
const REACH = 20_000;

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
    for (const { start: at, typed } of type === "link" ? linksTo(target, text) : mentionsOf(target, text)) {
      const start = from + at;
      if (this.#edits.has(start)) continue;
      const end = start + typed.search(/[#?]|:\d[\d-]*$|$/);
      this.#edits.set(start, { start, end, text: type === "link" ? asDestination(path) : path });
      return true;
    }
    return false;
  }
}

function* linksTo(url: string, text: string): Generator<Destination> {
  for (const destination of destinationsIn(text)) if (readsAs(destination, url)) yield destination;
}

function* mentionsOf(path: string, text: string): Generator<Omit<Destination, "syntax">> {
  for (let start = text.indexOf(path); start >= 0; start = text.indexOf(path, start + 1))
    if (start === 0 || /[\s`]/.test(text.charAt(start - 1))) yield { start, typed: path };
}
