import { INDEX_END, writeLineIndexStart } from "@skillpress/model/formats/index-xml";

/*
 * In the packed layout a sub-index is a range of lines, which is known only once all before it are laid out. So it
 * first gets a stand-in, of as many tokens as the longest range.
 */
const STAND_IN = /(<(?:atom|cluster) [^>]*?href=")(index\/00\.xml#L\d{6}-L000000)"/g;

/** Hands out a new stand-in with each call. */
export function standIns(): () => string {
  let count = 0;
  return () => `index/00.xml#L${String(count++).padStart(6, "0")}-L000000`;
}

/** Sub-indexes end to end in one file. */
export class LineIndex {
  readonly #hrefs = new Map<string, string>();
  readonly #texts: string[] = [writeLineIndexStart()];
  #lines = countLines(writeLineIndexStart());

  constructor(readonly path: string) {}

  add(standIn: string, text: string): void {
    const first = this.#lines + 1;
    this.#lines += countLines(text);
    this.#hrefs.set(standIn, `${this.path}#L${first}-L${this.#lines}`);
    this.#texts.push(text);
  }

  hrefOf(standIn: string): string | undefined {
    return this.#hrefs.get(standIn);
  }

  /** Puts the ranges in the place of their stand-ins. */
  resolve(text: string): string {
    return text.replace(STAND_IN, (_, before: string, href: string) => `${before}${this.#hrefs.get(href) ?? href}"`);
  }

  /** Nothing if it has no sub-index. */
  write(): string | undefined {
    return this.#hrefs.size > 0 ? this.resolve(this.#texts.join("")) + INDEX_END : undefined;
  }
}

function countLines(text: string): number {
  let count = 0;
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) count++;
  return count;
}
