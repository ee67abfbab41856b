import { KIND_NAMES, type Kind } from "@skillpress/model/kinds";
import type { Block } from "./block.ts";
import { readSigns, type Setting } from "./kind-signs.ts";
import { WEIGHTS } from "./kind-weights.ts";

/** The weights by each kind's position, as adding into an array is much quicker than into a map. */
const VOTES = new Map(
  Object.entries(WEIGHTS).map(([sign, weights]) => [
    sign,
    Object.entries(weights).map(([kind, weight]) => ({ position: KIND_NAMES.indexOf(kind as Kind), weight })),
  ]),
);

/** The kind that the heading, shape and wording most speak for. It sorts search results and never causes an error. */
export function inferKind(title: string, blocks: readonly Block[], setting: Setting = {}): Kind {
  const scores = KIND_NAMES.map(() => 0);
  readSigns(title, blocks, setting, (sign, strength) => {
    for (const { position, weight } of VOTES.get(sign) ?? [])
      scores[position] = (scores[position] ?? 0) + weight * strength;
  });
  return KIND_NAMES[scores.indexOf(Math.max(...scores))] ?? "fact";
}
