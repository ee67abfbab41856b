import { sha256 } from "@skillpress/model/hash";
import { oneLine } from "@skillpress/model/text";
import type { TokenCounter } from "@skillpress/model/tokens";
import type { Block } from "../lower/block.ts";
import { isNoise } from "./blocks.ts";
import { Budget } from "./budget.ts";
import { corePieces } from "./core.ts";
import { renderFull } from "./full.ts";
import type { Ceilings, Projectable, Projections } from "./projectable.ts";
import { fingerprint } from "./sentences.ts";
import { summarise } from "./summary.ts";

export function project(atom: Projectable, ceilings: Ceilings, counter: TokenCounter): Projections {
  const content = withoutTitle(atom);
  const line = summarise(atom, content, new Budget(ceilings.summary, counter, "\n"));
  const summary = `${line.text}\n`;
  const full = renderFull(atom);
  const fullTokens = counter.count(full);
  const core = fullTokens <= ceilings.core ? full : renderCore(atom, content, ceilings.core, counter);
  const fullHash = sha256(full);
  return {
    text: { summary, core, full },
    tokens: {
      summary: counter.count(summary),
      core: core === full ? fullTokens : counter.count(core),
      full: fullTokens,
    },
    hashes: { summary: sha256(summary), core: core === full ? fullHash : sha256(core), full: fullHash },
    description: oneLine(atom.description ?? "") || line.text,
    summaryWasCut: line.wasCut,
  };
}

function renderCore(atom: Projectable, content: readonly Block[], ceiling: number, counter: TokenCounter): string {
  const pieces = corePieces(atom, content, new Budget(ceiling, counter, "\n\n")).filter(Boolean);
  const text = (): string => `${pieces.join("\n\n")}\n`;
  // Pieces were priced one by one, which can be a token out where they meet. This makes the ceiling exact.
  while (pieces.length > 1 && counter.count(text()) > ceiling) pieces.pop();
  return text();
}

/** The blocks without the heading that titles them. */
function withoutTitle({ blocks, title, role }: Projectable): Block[] {
  const first = blocks.find((block) => block.type === "heading" || !isNoise(block));
  if (first?.type !== "heading") return blocks;
  const isTitle = role === "section" || first.depth === 1 || fingerprint(first.prose) === fingerprint(title);
  return isTitle ? blocks.filter((block) => block !== first) : blocks;
}
