import { sum } from "@skillpress/model/collections";
import { compoundsOf, termsOf } from "@skillpress/model/search/terms";
import type { QueryTerm } from "../search/ranker.ts";
import type { ScoredQuery } from "../search/score-query.ts";

/** Where one subject may end and another begin, in English, Russian and Chinese. */
const JOINT = /[.!?;]\s+|[。！？；\n]|\b(?:and|then|also|plus)\b|\s(?:и|затем|также)\s|并且?|然后|再|以及|同时/i;
const MAX_CLAUSES = 16;
/** On its own side of the task, each of two skills leaves the other under this share of its score. */
const APART = 0.4;
/** The second skill's side is worth at least this share of the first's, or it is only a remark. */
const WEIGHT = 0.55;

/** A skill with its parts, by their places in the search index. */
export interface Family {
  place: number;
  /** Itself and its parts, where they match, best first. */
  places: number[];
  /** What its scores are multiplied by for its role. */
  standing: number;
  score: number;
}

interface SecondSubject {
  /** Its skill's place in the ranking. */
  rank: number;
  terms: QueryTerm[];
}

/** A task has a second subject if it falls in two, with the best skill on one side and another on the other. */
export function findSecondSubject(
  { ranker, terms }: ScoredQuery,
  query: string,
  families: readonly Family[],
): SecondSubject | undefined {
  const clauses = query
    .split(JOINT, MAX_CLAUSES)
    .map((clause) => new Set([...termsOf(clause), ...compoundsOf(clause)].map(({ key }) => key)));
  if (clauses.length < 2) return undefined;
  const earnings = families.map(({ place }) => new Map(terms.map((term) => [term, ranker.earned(place, term)])));
  const scoresOn = (side: QueryTerm[]): number[] =>
    earnings.map(
      (earned, rank) => (families[rank] as Family).standing * sum(side, (term) => earned.get(term) as number),
    );
  const termsIn = (side: Set<number>[]): QueryTerm[] => terms.filter(({ key }) => side.some((keys) => keys.has(key)));

  let best: (SecondSubject & { score: number }) | undefined;
  for (let cut = 1; cut < clauses.length; cut++) {
    const sides = [termsIn(clauses.slice(0, cut)), termsIn(clauses.slice(cut))] as const;
    for (const [firsts, seconds] of [sides, [sides[1], sides[0]] as const]) {
      const [onFirst, onSecond] = [scoresOn(firsts), scoresOn(seconds)];
      const score = Math.max(...onSecond);
      const rank = onSecond.indexOf(score);
      const lead = onFirst[0] as number;
      const isApart = (onSecond[0] as number) < APART * score && (onFirst[rank] as number) < APART * lead;
      const isWeighty = score >= WEIGHT * lead && ranker.isConvincing(score, seconds);
      const isDeclared = seconds.some((term) => ranker.declares((families[rank] as Family).place, term));
      if (isApart && isWeighty && isDeclared && score > (best?.score ?? 0)) best = { rank, terms: seconds, score };
    }
  }
  return best;
}
