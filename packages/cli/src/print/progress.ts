import { formatNumber } from "@skillpress/model/text";
import { isTerminal, styleFor } from "./terminal.ts";

const REDRAW_MS = 60;
const BAR_WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

/** One line that redraws itself on a terminal, and is silent anywhere else. */
export class ProgressLine {
  #label: string | undefined;
  #drawnAt = 0;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show(label: string, done?: number, total?: number): void {
    if (!isTerminal(this.stream)) return;
    const now = performance.now();
    if (label === this.#label && now - this.#drawnAt < REDRAW_MS) return;
    [this.#label, this.#drawnAt] = [label, now];
    const line = done === undefined || !total ? `${label}…` : `${label} ${bar(done, total)}`;
    // A line that wraps could not be erased.
    this.stream.write(ERASE_LINE + styleFor(this.stream).dim(line.slice(0, (this.stream.columns || 80) - 1)));
  }

  clear(): void {
    if (this.#label !== undefined) this.stream.write(ERASE_LINE);
    this.#label = undefined;
  }
}

function bar(done: number, total: number): string {
  const filled = "█".repeat(Math.round(BAR_WIDTH * Math.min(1, done / total)));
  return `${filled.padEnd(BAR_WIDTH, "░")} ${formatNumber(done)}/${formatNumber(total)}`;
}
