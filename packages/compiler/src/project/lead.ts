import { sum } from "@skillpress/model/collections";
import type { Block } from "../lower/block.ts";
import { introducesNext } from "./blocks.ts";
import type { Budget } from "./budget.ts";

export interface Lead {
  pieces: string[];
  /** How many of the blocks the pieces hold. */
  taken: number;
}

/**
 * As many whole blocks from the start as fit. A heading or lead-in goes in only with what it introduces.
 * `refund` gives the tokens that taking a block saves elsewhere.
 */
export function takeLead(blocks: readonly Block[], budget: Budget, refund: (block: Block) => number = () => 0): Lead {
  const pieces: string[] = [];
  let room = budget.tokens;
  let taken = 0;
  for (const [index, block] of blocks.entries()) {
    if (introducesNext(block)) continue;
    const group = blocks.slice(taken, index + 1);
    const texts = group.map(textOf);
    const available = budget.resized(room + sum(group, refund));
    const cost = sum(texts, (text) => available.cost(text));
    if (cost > available.tokens) break;
    for (const text of texts) pieces.push(text);
    room = available.tokens - cost;
    taken = index + 1;
  }
  return { pieces, taken };
}

function textOf(block: Block): string {
  if (block.type === "code" && block.openFence) return `${block.source}\n${block.openFence}`;
  // Tags may close in a later block, so only the words of HTML are kept.
  return block.type === "html" ? block.prose.replace(/^[`~]{3,}/, "") : block.source;
}
