import { groupBy } from "@skillpress/model/collections";
import { type Closures, clashesIn, join, NOTHING, type Reach } from "./closures.ts";
import type { Vertex } from "./need-graph.ts";

/** Conditions that hold together, and the atoms whose contracts name them. */
interface Scenario {
  conditions: string[];
  sources: Vertex[];
}

interface Condition {
  when: string;
  sources: Vertex[];
  /** The most that it can bring into a closure. */
  gain: Reach;
}

/** Pairs grow as a square, and give only warnings: the runtime refuses such a closure in any case. */
const MAX_PAIRED_CONDITIONS = 100;

/**
 * The single conditions, and then the pairs, under which a closure might be unsound. `widest` has the closures with
 * every condition on, and `plain` with none.
 */
export function* riskyScenarios(vertices: readonly Vertex[], widest: Closures, plain: Closures): Iterable<Scenario> {
  const flagged = widest.unsound.flatMap(({ members }) => members);
  const disputed = widest.unsound.reduce((all, { clashes }) => all | clashes, 0n);
  const always = flagged.map(plain.reachOf).reduce(join, NOTHING);
  const touches = ({ holds, bans }: Reach): bigint => (holds | bans) & disputed;
  const risks = (gain: Reach): bigint => touches(gain) & clashesIn(join(always, gain));

  const steps = vertices
    .flatMap(({ needs }) => needs)
    .filter(({ when, to }) => when !== undefined && touches(widest.reachOf(to)));
  const conditions = [...groupBy(steps, ({ when }) => when as string)].map(
    ([when, named]): Condition => ({
      when,
      sources: named.map(({ from }) => from),
      gain: named.map(({ to }) => widest.reachOf(to)).reduce(join),
    }),
  );
  for (const { when, sources, gain } of conditions) if (risks(gain)) yield { conditions: [when], sources };

  const paired = conditions.slice(0, MAX_PAIRED_CONDITIONS);
  for (const [index, a] of paired.entries()) {
    for (const b of paired.slice(index + 1)) {
      if (keyOf(a) === keyOf(b) || !(touches(a.gain) & touches(b.gain) & risks(join(a.gain, b.gain)))) continue;
      yield { conditions: [a.when, b.when], sources: [...a.sources, ...b.sources] };
    }
  }
}

/** An intent has one value for a key, so two conditions on the same key never hold together. */
function keyOf({ when }: Condition): string | undefined {
  return when.split(":", 1)[0];
}
