import { oneLine } from "@skillpress/model/text";
import type { TokenCounter } from "@skillpress/model/tokens";
import type { Block } from "../lower/block.ts";
import { isNoise } from "./blocks.ts";
import { Budget } from "./budget.ts";
import { corePieces } from "./core.ts";
import { renderFull } from "./full.ts";
import type { Ceilings, Counted, Projectable, Projections } from "./projectable.ts";
import { repeats } from "./sentences.ts";
import { summarise } from "./summary.ts";

export function project(atom: Projectable, ceilings: Ceilings, counter: TokenCounter): Projections {
  const content = withoutTitle(atom);
  const line = summarise(atom, content, new Budget(ceilings.summary, counter, 1));
  const full = renderFull(atom, counter);
  const core = full.tokens <= ceilings.core ? full : renderCore(atom, content, ceilings.core, counter);
  return {
    text: { summary: `${line.text}\n`, core: core.text, full: full.text },
    tokens: { summary: counter.count(line.text, 1), core: core.tokens, full: full.tokens },
    description: oneLine(atom.description ?? "") || line.text,
    summaryWasCut: line.wasCut,
  };
}

function renderCore(atom: Projectable, content: readonly Block[], ceiling: number, counter: TokenCounter): Counted {
  const pieces = corePieces(atom, content, new Budget(ceiling, counter, 2)).filter(Boolean);
  // Pieces were priced one by one, which can be a token out where they meet. This makes the ceiling exact.
  let tokens = counter.countParagraphs(pieces);
  while (pieces.length > 1 && tokens > ceiling) {
    pieces.pop();
    tokens = counter.countParagraphs(pieces);
  }
  return { text: `${pieces.join("\n\n")}\n`, tokens };
}

/** The blocks without the heading that titles them. */
function withoutTitle({ blocks, title, role }: Projectable): Block[] {
  const first = blocks.find((block) => block.type === "heading" || !isNoise(block));
  if (first?.type !== "heading") return blocks;
  const isTitle = role === "section" || first.depth === 1 || repeats(first.prose, title);
  return isTitle ? blocks.filter((block) => block !== first) : blocks;
}
