import { oncePerObject } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import type { BuildSet, Part } from "../build-set.ts";
import { intentOf } from "../hooks/intent.ts";
import { rerank } from "../hooks/rerank.ts";
import { followAlternatives } from "./alternatives.ts";
import { type BuildIndex, JoinedIndex } from "./joined-index.ts";
import { type QueryTerm, Ranker } from "./ranker.ts";

/** A build set's indexes, ready for queries. */
interface Searcher {
  ranker: Ranker;
  partOf(atom: number): Part;
  /** Of an atom in the same build as `near`, or else in the one that the id belongs to. */
  placeOf(id: string, near?: number): number | undefined;
  shadowed: number[];
}

export interface ScoredQuery extends Searcher {
  terms: QueryTerm[];
  /** By each atom's place in the index. */
  scores: Float64Array;
  /** The same, before any plugin changed them. */
  wordScores: Float64Array;
}

const MAX_QUERY_LENGTH = 100_000;

const searcherOf = oncePerObject(({ parts }: BuildSet): Searcher => {
  const indexes = parts.map(({ build }) => build.searchIndex());
  const joined = new JoinedIndex(indexes);
  const placeIn = (part: number, id: string): number | undefined => {
    const place = indexes[part]?.find(id);
    return place === undefined ? undefined : place + (joined.starts[part] as number);
  };
  const ownerOf = (id: string): number =>
    parts.findIndex(({ shadowed }, part) => !shadowed.has(id) && placeIn(part, id) !== undefined);
  return {
    ranker: new Ranker(indexes.length === 1 ? (indexes[0] as BuildIndex) : joined),
    partOf: (atom) => parts[joined.holder(atom)] as Part,
    placeOf: (id, near) => placeIn(near === undefined ? ownerOf(id) : joined.holder(near), id),
    shadowed: parts.flatMap(({ shadowed }, part) => [...shadowed].flatMap((id) => placeIn(part, id) ?? [])),
  };
});

/** Scores every atom of a build. One that has none of the query's words gets 0. */
export function scoreQuery(build: BuildSet, query: string, intent?: Record<string, string>): ScoredQuery {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new SkillpressError("query-too-long", `The query is over ${MAX_QUERY_LENGTH} characters.`, {
      hint: "Give the task's description, without the files that come with it.",
      exitCode: 2,
    });
  }
  const searcher = searcherOf(build);
  const terms = searcher.ranker.parse(query);
  const wordScores = searcher.ranker.score(terms);
  followAlternatives(searcher.ranker, terms, wordScores, searcher.placeOf);
  for (const atom of searcher.shadowed) wordScores[atom] = 0;
  const task = { brief: query, intent: intent ?? intentOf(build.hooks, query) };
  return { ...searcher, terms, wordScores, scores: rerank(build, searcher.ranker.index, wordScores, task) };
}
