import { sum } from "@skillpress/model/collections";
import { bestFirst } from "./best-first.ts";
import type { QueryTerm, Ranker } from "./ranker.ts";

/** How many of the best matches are asked whether they send the request elsewhere. */
const ASKED = 5;
/** A request is for a case if they share this much of the case's words, or of its own, by weight. */
const SHARED = 0.5;
/** What a word earns in a description, for each unit of its weight. */
const AS_DESCRIBED = 2.7;

/**
 * Where a skill says "for Y, use X" and the request is for Y, the words of Y count for X as if its description had
 * them, and no longer for that skill. Changes `scores`.
 */
export function followAlternatives(
  ranker: Ranker,
  terms: readonly QueryTerm[],
  scores: Float64Array,
  placeOf: (id: string, near: number) => number | undefined,
): void {
  const { index } = ranker;
  const weightOf = (words: readonly QueryTerm[]): number => sum(words, ({ weights }) => weights[0]);
  const kept = new Map<number, number>();
  const gains = new Map<number, number>();
  for (const source of new Set([...bestWholes(ranker, scores), ...terms.flatMap((term) => ranker.rejecting(term))])) {
    for (const { target, when } of index.record(source).alternatives ?? []) {
      // In "For Word templates, use X", said by a skill for Word, the case is "templates".
      const own = ranker.parse(when).filter((term) => !ranker.declares(source, term));
      const shared = terms.filter(({ key }) => own.some((term) => term.key === key));
      const place = shared.length > 0 ? placeOf(target, source) : undefined;
      if (place === undefined || weightOf(shared) < SHARED * Math.min(weightOf(own), weightOf(terms))) continue;
      const gain = sum(shared, (term) => Math.max(0, AS_DESCRIBED * term.weights[0] - ranker.earned(place, term)));
      gains.set(place, Math.max(gains.get(place) ?? 0, gain));
      kept.set(source, Math.min(kept.get(source) ?? 1, 1 - weightOf(shared) / weightOf(terms)));
    }
  }
  if (gains.size === 0) return;
  scores.forEach((score, atom) => {
    if (score > 0) scores[atom] = score * (kept.get(ranker.wholeOf(atom)) ?? 1);
  });
  for (const [place, gain] of gains) scores[place] = (scores[place] as number) + gain;
}

/** The best atoms that are part of nothing. */
function bestWholes(ranker: Ranker, scores: Float64Array): number[] {
  const ofWholes = scores.map((score, atom) => (ranker.wholeOf(atom) === atom ? score : 0));
  return bestFirst(ranker.index, ofWholes, ASKED).slice(0, ASKED);
}
