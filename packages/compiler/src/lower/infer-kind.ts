import type { Kind } from "@skillpress/model/kinds";
import type { Block } from "./block.ts";
import { readSigns, type Setting } from "./kind-signs.ts";
import { WEIGHTS } from "./kind-weights.ts";

/** The kind that the heading, shape and wording most speak for. It sorts search results and never causes an error. */
export function inferKind(title: string, blocks: readonly Block[], setting: Setting = {}): Kind {
  const scores = new Map<Kind, number>();
  let best: Kind = "fact";
  let bestScore = 0;
  readSigns(title, blocks, setting, (sign, strength) => {
    const weights: Partial<Record<Kind, number>> = WEIGHTS[sign];
    for (const kind of Object.keys(weights) as Kind[]) {
      const score = (scores.get(kind) ?? 0) + (weights[kind] ?? 0) * strength;
      scores.set(kind, score);
      if (score > bestScore) {
        best = kind;
        bestScore = score;
      }
    }
  });
  return best;
}
