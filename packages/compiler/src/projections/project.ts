import { oneLine } from "@skillpress/model/text";
import type { TokenCounter } from "@skillpress/model/tokens";
import type { Block } from "../lower/block.ts";
import { isNoise } from "./blocks.ts";
import { Budget } from "./budget.ts";
import { corePieces } from "./core.ts";
import { renderFull } from "./full.ts";
import type { Ceilings, Counted, Projectable, Projections } from "./projectable.ts";
import { repeats } from "./sentences.ts";
import type { Shortened } from "./shorten.ts";
import { summarise } from "./summary.ts";

/** The atoms of one file. It makes one level at a time, which keeps that level's code in the processor's cache. */
export function project(atoms: readonly Projectable[], ceilings: Ceilings, counter: TokenCounter): Projections[] {
  const contents = atoms.map(withoutTitle);
  const forSummary = new Budget(ceilings.summary, counter, 1);
  const summaries = atoms.map((atom, index) => summarise(atom, contents[index] as Block[], forSummary));
  const fulls = atoms.map((atom) => renderFull(atom, counter));
  return atoms.map((atom, index) => {
    const line = summaries[index] as Shortened;
    const full = fulls[index] as Counted;
    const core =
      full.tokens <= ceilings.core ? full : renderCore(atom, contents[index] as Block[], ceilings.core, counter);
    const text = { summary: `${line.text}\n`, core: core.text, full: full.text };
    const tokens = { summary: counter.count(line.text, 1), core: core.tokens, full: full.tokens };
    return { text, tokens, description: oneLine(atom.description ?? "") || line.text, summaryWasCut: line.wasCut };
  });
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
