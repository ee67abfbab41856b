import type { Atom } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import type { BuildSet } from "../build-set.ts";
import { bestFirst, byScore } from "../search/best-first.ts";
import { lineage, type QueryTerm } from "../search/ranker.ts";
import { type ScoredQuery, scoreQuery } from "../search/score-query.ts";
import type { Graph } from "./graph.ts";
import { type Family, findSecondSubject } from "./second-subject.ts";
import type { WantedHit } from "./select.ts";

export type Confidence = "high" | "low";

export interface Hit {
  atom: Atom;
  score: number;
}

/** A skill, or anything else that is part of nothing, scored with its sections and references. */
export interface Match extends Hit {
  /** Itself and its parts, best first. */
  hits: Hit[];
  /** The words of the task that it is there for, if it is not the best match and the task has a second subject. */
  subject?: QueryTerm[];
}

export interface Matches {
  /** Best first. */
  matches: Match[];
  /** The best atoms, whatever they are part of. */
  hits: Hit[];
  terms: QueryTerm[];
  confidence: Confidence;
  /** The best match and its best part have the words only in their bodies, and not in what they say they are for. */
  isIncidental?: boolean;
}

export const NO_QUERY: Matches = { matches: [], hits: [], terms: [], confidence: "high" };

const MAX_MATCHES = 12;
const MAX_HITS = 40;
/** A further hit needs this share of the best score: unspent tokens are worth more than a weak match. */
const NEAR = 0.75;
const MAX_JOINED = 8;
/** How much a skill's best part counts beside the skill itself. */
const BEST_PART = 0.5;
/** And how much it counts for confidence by itself, where the skill's own file has few of the words. */
const PART_ALONE = 0.7;
/** A task is done by a skill more often than by an agent, a command or a loose document that has the same words. */
const NOT_A_SKILL = 0.75;

/** Ranks whole skills against a task. With `within`, that is the only match, whatever it scores. */
export function findMatches(
  build: BuildSet,
  graph: Graph,
  query: string,
  within?: Atom,
  intent?: Record<string, string>,
): Matches {
  const scored = scoreQuery(build, query, intent);
  const { ranker, terms, scores } = scored;
  const hitAt = (place: number, score = scores[place] as number): Hit => {
    const { id } = ranker.index.record(place);
    const atom = graph.atom(id);
    if (!atom) throw damagedBuild(`the search index names ${id}, which the manifest lacks`);
    return { atom, score };
  };

  const chosen = within && (scored.placeOf(within.id) ?? -1);
  const isWithin = (place: number): boolean => lineage(ranker.index, place).includes(chosen as number);
  const whole = chosen === undefined ? undefined : ranker.wholeOf(chosen);
  const found = within
    ? scores.map((score, place) => (ranker.wholeOf(place) === whole && isWithin(place) ? score : 0))
    : scores;
  const families = rankFamilies(scored, found, chosen);
  const [first] = families;
  if (!first)
    return { matches: within ? [{ atom: within, score: 0, hits: [] }] : [], hits: [], terms, confidence: "low" };
  const second = findSecondSubject(scored, query, families);
  const matches = families.flatMap(({ place, places, score }, rank): Match[] => {
    const subject = rank === second?.rank ? second.terms : undefined;
    if (rank >= MAX_MATCHES && !subject) return [];
    const hits = places.slice(0, rank < 3 || subject ? MAX_HITS : 3).map((part) => hitAt(part));
    return [{ ...hitAt(place, score), hits, ...(subject && { subject }) }];
  });
  const hits = bestFirst(ranker.index, found, MAX_HITS)
    .slice(0, MAX_HITS)
    .map((place) => hitAt(place));
  const isIncidental = !terms.some((term) =>
    [first.place, first.places[0] as number].some((place) => ranker.declares(place, term)),
  );
  return { matches, hits, terms, confidence: confidenceOf(scored, first), isIncidental };
}

/**
 * What to load whole, best first. Typed atoms are small and made to be combined, so all that score near the best join
 * it; a skill joins only for a second subject. Where a level is named, the hits are the parts that match.
 */
export function wantedHits({ matches, hits }: Matches, byParts: boolean): WantedHit[] {
  const near = <Scored extends Hit>(all: readonly Scored[], share = NEAR): Scored[] =>
    all.filter(({ score }) => score >= share * (all[0]?.score ?? 0));
  const [first] = matches;
  const isTyped = (match: Match): boolean => match.atom.role === "atom" && near(matches).includes(match);
  // A part that matches brings what it declares, even where its text comes within the whole.
  const declaresMore = ({ atom }: Hit): boolean =>
    Boolean(atom.contract) || atom.edges.some(({ inferred }) => !inferred);
  const chosen = matches.filter((match) => match === first || match.subject || isTyped(match));
  const atoms = chosen.flatMap((match) =>
    byParts && match.hits.length > 0 ? near(match.hits) : [match, ...near(match.hits).filter(declaresMore)],
  );
  const parts = byParts ? [...(first?.hits ?? []), ...hits.filter(({ atom }) => atom.parent === hits[0]?.atom.id)] : [];
  const standIns = [...parts, ...near(matches), ...near(hits)];
  return uniqueBy(
    [
      ...atoms.slice(0, MAX_JOINED).map(({ atom }) => ({ atom, joins: true })),
      ...standIns.map(({ atom }) => ({ atom, joins: false })),
    ],
    ({ atom }) => atom,
  );
}

/** The best of them. `found` has the scores of the atoms that count. */
function rankFamilies(
  { ranker, terms, scores, wordScores }: ScoredQuery,
  found: Float64Array,
  within: number | undefined,
): Family[] {
  const { index } = ranker;
  const headOf = (place: number): number => within ?? ranker.wholeOf(place);
  const standingOf = (place: number): number => (["skill", "atom"].includes(index.role(place)) ? 1 : NOT_A_SKILL);
  const bestParts = new Float64Array(found.length);
  for (let place = 0; place < found.length; place++) {
    bestParts[headOf(place)] = Math.max(bestParts[headOf(place)] as number, found[place] as number);
  }
  const declared = ranker.declared(terms);
  const totals = bestParts.map((bestPart, place) => {
    if (bestPart === 0) return 0;
    const own = scores[place] as number;
    // What a skill says that it is for counts once more, or a long one that has every word somewhere would win.
    const again = (own / (wordScores[place] || 1)) * (declared[place] as number);
    return standingOf(place) * (own + again + BEST_PART * bestPart);
  });

  const best = bestFirst(index, totals, MAX_HITS).slice(0, MAX_HITS);
  const members = new Map(best.map((place) => [place, [] as number[]]));
  for (let place = 0; place < found.length; place++) if (found[place]) members.get(headOf(place))?.push(place);
  return [...members].map(([place, places]) => ({
    place,
    places: places.sort(byScore(index, found)),
    standing: standingOf(place),
    score: totals[place] as number,
  }));
}

/** A plugin may put a match first, but that makes it fit the words no better. */
function confidenceOf({ ranker, terms, wordScores: scores }: ScoredQuery, { place, places }: Family): Confidence {
  const [own, best] = [scores[place] as number, scores[places[0] as number] as number];
  const earned = Math.max((own + BEST_PART * best) / (1 + BEST_PART), PART_ALONE * best);
  return ranker.isConvincing(earned, terms) ? "high" : "low";
}
