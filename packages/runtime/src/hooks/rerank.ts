import type { BuildSet } from "../build-set.ts";
import { graphOf } from "../resolve/graph.ts";
import type { Index } from "../search/joined-index.ts";
import { lineage } from "../search/ranker.ts";
import { callHook } from "./hooks.ts";

/** The scores, by place in the index, once each plugin in turn has had its say. */
export function rerank(
  build: BuildSet,
  index: Index,
  wordScores: Float64Array,
  task: { brief: string; intent: Record<string, string> },
): Float64Array {
  return build.hooks.reduce((scores, plugin) => {
    if (!plugin.rerank) return scores;
    const graph = graphOf(build);
    const matches = [...scores.entries()]
      .flatMap(([place, score]) => {
        const atom = score > 0 && graph.atom(index.record(place).id);
        return atom ? { place, atom, score } : [];
      })
      .sort((a, b) => b.score - a.score || index.compare(a.place, b.place));
    const byId = new Map(matches.map((match) => [match.atom.id, match]));
    const shown = matches.map(({ atom, score }) => ({ atom, score }));

    const readFactors = (changes: Iterable<{ id: string; score: number }> | undefined): Map<number, number> =>
      new Map(
        [...(changes ?? [])].map(({ id, score }) => {
          const match = byId.get(id);
          if (!match) throw new Error(`it must return { id, score } for matches, and ${id} is not the id of one`);
          if (!(Number.isFinite(score) && score >= 0)) throw new Error(`the score of ${id} must be 0 or more`);
          return [match.place, score / match.score];
        }),
      );
    const factors = callHook(plugin, "rerank", () => plugin.rerank?.(shown, task), readFactors);
    // Parts move with their skill. Otherwise one that was dropped would still be chosen for its sections.
    const factorAt = (place: number): number =>
      lineage(index, place).reduce<number | undefined>((found, at) => found ?? factors.get(at), undefined) ?? 1;
    return scores.map((score, place) => score && score * factorAt(place));
  }, wordScores);
}
