import type { LineRange } from "@skillpress/model/atom";
import type { Lines } from "@skillpress/model/markdown/lines";
import { startsAfresh, type TokenCounter } from "@skillpress/model/tokens";
import type { Block } from "./block.ts";

/** Counts the tokens in any stretch of a file from running totals, so that a file and its sections share the work. */
export class LineTokens {
  /** The blocks that no token crosses into, and the tokens from the first of them to each. Made on first use. */
  #cuts: Block[] | undefined;
  readonly #totals = [0];

  constructor(
    private readonly lines: Lines,
    private readonly blocks: readonly Block[],
    private readonly counter: TokenCounter,
  ) {}

  /** With a line end after the last line. */
  count(range: LineRange): number {
    this.#cuts ??= this.#addUp();
    const from = indexAt(this.#cuts, range[0]);
    const to = indexAt(this.#cuts, range[1] + 1) - 1;
    const firstCut = this.#cuts[from];
    const lastCut = this.#cuts[to];
    if (!firstCut || !lastCut || to < from) return this.#afresh(range[0], range[1]);
    const before = firstCut.lines[0] > range[0] ? this.#afresh(range[0], firstCut.lines[0] - 1) : 0;
    return before + (this.#totals[to] as number) - (this.#totals[from] as number) + this.#from(lastCut, range[1]);
  }

  #addUp(): Block[] {
    const cuts: Block[] = [];
    for (const block of this.blocks) {
      const previous = cuts.at(-1);
      if (!startsAfresh(block.source) || block.lines[0] <= (previous?.lines[0] ?? 0)) continue;
      if (previous) this.#totals.push((this.#totals.at(-1) as number) + this.#from(previous, block.lines[0] - 1));
      cuts.push(block);
    }
    return cuts;
  }

  /** Nearly always this is the block and at most a blank line, and a core will ask for the same count. */
  #from({ source, lines }: Block, last: number): number {
    if (last === lines[1]) return this.counter.count(source, 1);
    const isOneBlankLine = last === lines[1] + 1 && this.lines.at(last) === "";
    return isOneBlankLine ? this.counter.count(source, 2) : this.#afresh(lines[0], last);
  }

  #afresh(first: number, last: number): number {
    return this.counter.count(this.lines.slice([first, last]), 1);
  }
}

/** The index of the first block that starts on or after a line. */
export function indexAt(blocks: readonly Block[], line: number): number {
  let low = 0;
  let high = blocks.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((blocks[middle] as Block).lines[0] < line) low = middle + 1;
    else high = middle;
  }
  return low;
}
