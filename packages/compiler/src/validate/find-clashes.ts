import { groupBy, uniqueBy } from "@skillpress/model/collections";
import type { LinkedAtom } from "../link/linked-atom.ts";
import { type Closures, clashesIn, closuresOf, dependents, NOTHING, type Reach } from "./closures.ts";
import { type Ban, needGraph, type Step, type Vertex } from "./need-graph.ts";
import { riskyScenarios } from "./scenarios.ts";
import { type Clash, type Contested, traceClash } from "./trace-clash.ts";

/** A collection of 100 atoms that all conflict is one mistake, not thousands. */
const MAX_CLASHES_PER_CLOSURE = 10;

/**
 * The soundness proof. A first sweep with every condition on clears most corpora. What it flags is swept again
 * with no condition, then around each condition and each pair of them that could matter.
 * A clash is reported where it first arises: in the smallest closure, under the fewest conditions.
 */
export function findClashes(atoms: ReadonlyMap<string, LinkedAtom>): Clash[] {
  const vertices = needGraph(atoms);
  const bans = vertices.flatMap((vertex) => vertex.bans);
  const ends = [...new Set(bans.flatMap(({ from, to }) => [from, to]))];
  const bits = new Map(ends.map((vertex, index) => [vertex, 1n << BigInt(index)]));
  const bitOf = (vertex: Vertex): bigint => bits.get(vertex) ?? 0n;
  const ownReaches = new Map(
    ends.map((end) => [end, { holds: bitOf(end), bans: end.bans.reduce((all, { to }) => all | bitOf(to), 0n) }]),
  );
  const ownReach = (vertex: Vertex): Reach => ownReaches.get(vertex) ?? NOTHING;

  const region = dependents(ends, () => true);
  const widest = closuresOf(region, () => true, ownReach);
  if (widest.unsound.length === 0) return [];

  const bansOn = groupBy(bans, ({ to }) => to);
  const contested = ends.map((vertex) => ({ vertex, bit: bitOf(vertex), bans: bansOn.get(vertex) ?? [] }));
  /** `weaker` are the sweeps with some of these conditions off: what they found is not news. */
  const newClashes = (closures: Closures, conditions: readonly string[], weaker: Closures[]): Clash[] =>
    closures.unsound.flatMap(({ members, fresh }) => {
      const known = weaker.flatMap(({ reachOf }) => members.map((member) => clashesIn(reachOf(member))));
      const news = known.reduce((left, set) => left & ~set, fresh);
      const traced = firstOf(news, contested).map((side) => traceClash(members, side, closures, bitOf));
      return uniqueBy(traced, ({ ban }) => banKey(ban)).map((clash) => ({ ...clash, conditions }));
    });

  const plain = closuresOf(region, ({ when }) => when === undefined, ownReach);
  const found = [newClashes(plain, [], [])];
  const unsoundAlone = new Map<string, Closures>();
  for (const { conditions, sources } of riskyScenarios(vertices, widest, plain)) {
    const follows = ({ when }: Step): boolean => when === undefined || conditions.includes(when);
    const closures = closuresOf(dependents(sources, follows), follows, plain.reachOf);
    found.push(
      newClashes(closures, conditions, [plain, ...conditions.flatMap((when) => unsoundAlone.get(when) ?? [])]),
    );
    const [only, second] = conditions;
    if (only !== undefined && second === undefined && closures.unsound.length > 0) unsoundAlone.set(only, closures);
  }
  // Each condition that breaks a closure needs mending, whereas one pair is enough to warn of.
  return uniqueBy(found.flat(), (clash) =>
    clash.conditions.length > 1 ? `${clash.root.id}\n${banKey(clash.ban)}` : clash,
  );
}

/** The first few atoms of a bit set. */
function firstOf(set: bigint, contested: readonly Contested[]): Contested[] {
  const found: Contested[] = [];
  for (let left = set; left && found.length < MAX_CLASHES_PER_CLOSURE; left &= left - 1n) {
    const lowestIndex = (left & -left).toString(2).length - 1;
    found.push(contested[lowestIndex] as Contested);
  }
  return found;
}

/** Equal for a conflict that both of its atoms declare. */
function banKey({ from, to, via }: Ban): string {
  const pair = [from.id, to.id];
  return [via, ...(via === "must-avoid" ? pair : pair.sort())].join("\n");
}
