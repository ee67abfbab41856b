import { closesFence, type Fence, fenceOpenedBy } from "@skillpress/model/markdown/fences";
import { DELIMITER } from "@skillpress/model/markdown/frontmatter";

/** What surrounds a place in a Markdown file. */
export interface Place {
  line: number;
  /** Frontmatter is a `description` where it says what the file is for, and a `setting` elsewhere. */
  part: "description" | "setting" | "heading" | "code" | "row" | "item" | "text";
  /** Innermost first. A line that is only a label, or that introduces a list, counts as one. */
  headings: string[];
  /** Of a table. */
  header: string;
  isNumbered: boolean;
  /** The rest of the paragraph, item or row on either side, on one line. */
  before: string;
  after: string;
}

const HEADING = /^(#{1,6})\s+(.*)/;
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s+/;
const LABEL = /[:：][*_\s]*$|^\s*\*\*[^*]+\*\*\s*$/;
const DESCRIBING_KEY = /^(?:description|when[_-]to[_-]use):/i;
/** Any white space but a single space, which is most of it and needs no replacing. */
const UNEVEN_SPACE = /\s{2,}|[^\S ]/g;
/** In characters. */
const REACH = 400;

/** Describes places in one text. They must be asked for in order. */
export class Places {
  readonly #lines: string[];
  /** The line that has been read up to, from 0, and its offset. */
  #index = -1;
  #start = 0;
  #inFrontmatter = false;
  #fence: Fence | undefined;
  #part: Place["part"] = "text";
  #firstLine = 0;
  #headings: { depth: number; text: string }[] = [];
  /** The last line of a paragraph since the last heading. */
  #lastText = "";
  #header = "";

  constructor(text: string) {
    this.#lines = text.split("\n");
  }

  at(start: number, end: number): Place {
    while (this.#index < 0 || this.#start + this.#line(this.#index).length < start) this.#advance();
    const index = this.#index;
    const own = this.#line(index);
    let before = own.slice(0, start - this.#start);
    let after = own.slice(end - this.#start);
    for (let at = index - 1; at >= this.#firstLine && before.length < REACH; at--)
      before = `${this.#line(at)} ${before}`;
    if (["description", "item", "text"].includes(this.#part)) {
      for (let at = index + 1; after.length < REACH && this.#continues(at); at++) after += ` ${this.#line(at)}`;
    }
    const isListed = this.#part === "item" || this.#part === "row";
    return {
      line: index + 1,
      part: this.#part,
      headings: [
        ...(isListed && LABEL.test(this.#lastText) ? [this.#lastText.trim()] : []),
        ...this.#headings.map(({ text }) => text).reverse(),
      ],
      header: this.#part === "row" ? this.#header : "",
      isNumbered: this.#part === "item" && /^\s*\d/.test(this.#line(this.#firstLine)),
      before: before.replace(ITEM, "").slice(-REACH).replace(UNEVEN_SPACE, " "),
      after: after.slice(0, REACH).replace(UNEVEN_SPACE, " "),
    };
  }

  #line(index: number): string {
    return index < 0 ? "" : (this.#lines[index] ?? "");
  }

  #continues(index: number): boolean {
    const line = this.#line(index);
    if (this.#inFrontmatter) return /^\s/.test(line);
    return /^\s*[^\s|#]/.test(line) && !ITEM.test(line) && !fenceOpenedBy(line);
  }

  #begin(part: Place["part"]): void {
    this.#part = part;
    this.#firstLine = this.#index;
  }

  #advance(): void {
    if (this.#index >= 0) this.#start += this.#line(this.#index).length + 1;
    const index = ++this.#index;
    const line = this.#line(index);
    if ((index === 0 || this.#inFrontmatter) && DELIMITER.test(line)) {
      this.#inFrontmatter = index === 0;
      this.#begin("setting");
    } else if (this.#inFrontmatter) {
      if (/^\S/.test(line)) this.#begin(DESCRIBING_KEY.test(line) ? "description" : "setting");
    } else if (this.#fence) {
      if (closesFence(line, this.#fence)) this.#fence = undefined;
      this.#begin("code");
    } else if (line.trim() !== "") {
      const previous = this.#line(index - 1);
      this.#fence = fenceOpenedBy(line);
      const heading = line[0] === "#" && HEADING.exec(line);
      if (this.#fence) this.#begin("code");
      else if (heading) {
        const depth = heading[1]?.length ?? 1;
        while ((this.#headings.at(-1)?.depth ?? 0) >= depth) this.#headings.pop();
        this.#headings.push({ depth, text: heading[2] ?? "" });
        this.#lastText = "";
        this.#begin("heading");
      } else if (/^\s*\|/.test(line)) {
        if (!/^\s*\|/.test(previous)) this.#header = line;
        this.#begin("row");
      } else if (ITEM.test(line)) this.#begin("item");
      else {
        const goesOn = previous.trim() !== "" && (this.#part === "text" || this.#part === "item");
        if (!goesOn) this.#begin("text");
        if (this.#part === "text") this.#lastText = line;
      }
    }
  }
}
