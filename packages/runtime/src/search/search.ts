import type { Level, Role } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { SearchIndex, type SearchRecord } from "@skillpress/model/formats/search-index";
import type { Kind } from "@skillpress/model/kinds";
import { projectionPaths, SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { SearchField } from "@skillpress/model/search/fields";
import { type Part, refuseStray, type Shelf } from "../shelf.ts";
import { type Index, JoinedIndex } from "./joined-index.ts";
import { Ranker } from "./ranker.ts";

export interface SearchOptions {
  /** 10 by default. */
  limit?: number;
  kind?: Kind;
  role?: Role;
  /** The projection that `tokens` and `path` refer to. `core` by default. */
  level?: Level;
}

export interface SearchResult {
  id: string;
  kind: Kind;
  role: Role;
  description: string;
  tokens: number;
  level: Level;
  /** To be resolved against the build folder. */
  path: string;
  /** Comparable only within one query. */
  score: number;
  /** The query's words that counted most, and where the atom has them. Empty for a skill found by a reference alone. */
  matched: { term: string; fields: SearchField[] }[];
}

export interface SearchResults {
  results: SearchResult[];
  warnings: string[];
}

const MAX_QUERY_LENGTH = 100_000;
const MAX_MATCHES_SHOWN = 6;
/** Each further part of one skill counts this much less, so that a list shows several skills. Cards stand alone. */
const REPEAT_DISCOUNT = 0.85;

/** A shelf's indexes, ready for queries. */
interface Searcher {
  ranker: Ranker;
  partOf(atom: number): Part;
  shadowed: number[];
}

const searchers = new WeakMap<Shelf, Searcher>();

function openSearcher({ parts }: Shelf): Searcher {
  const indexes = parts.map(({ build }) => new SearchIndex(build.read(SEARCH_INDEX_FILE)));
  const joined = new JoinedIndex(indexes);
  return {
    ranker: new Ranker(indexes.length === 1 ? (indexes[0] as SearchIndex) : joined),
    partOf: (atom) => parts[joined.holder(atom)] as Part,
    shadowed: parts.flatMap(({ shadowed }, part) => shadowed.map((place) => place + (joined.starts[part] as number))),
  };
}

/** Ranks a build's atoms against a query of any length. An atom that has none of its words is never a result. */
export function search(build: Shelf, query: string, options: SearchOptions = {}): SearchResults {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new SkillpressError("query-too-long", `The query is over ${MAX_QUERY_LENGTH} characters.`, {
      hint: "Give the task's description, without the files that come with it.",
      exitCode: 2,
    });
  }
  const searcher = searchers.get(build) ?? openSearcher(build);
  searchers.set(build, searcher);
  const { ranker, partOf, shadowed } = searcher;
  const { index } = ranker;
  const { level = "core" } = options;
  const terms = ranker.parse(query);
  const scores = ranker.score(terms);
  for (const atom of shadowed) scores[atom] = 0;
  const hits = best(index, scores, options).map((hit) => {
    const record = index.record(hit.atom);
    const path = partOf(hit.atom).prefix + projectionPaths(record.id)[level];
    refuseStray(build, path);
    return { ...hit, record, path };
  });
  return {
    results: hits.map(({ atom, score, path, record: { id, description, tokens } }) => ({
      id,
      kind: index.kind(atom),
      role: index.role(atom),
      description,
      tokens: tokens[level],
      level,
      path,
      score: Number(score.toPrecision(4)),
      matched: ranker.explain(atom, terms).slice(0, MAX_MATCHES_SHOWN),
    })),
    warnings: [...build.warnings, ...warningsFor(hits.map(({ record }) => record))],
  };
}

interface Hit {
  atom: number;
  score: number;
}

function best(index: Index, scores: Float64Array, { limit = 10, kind, role }: SearchOptions): Hit[] {
  const candidates: Hit[] = [];
  scores.forEach((score, atom) => {
    if (score > 0 && (!role || index.role(atom) === role) && (!kind || index.kind(atom) === kind))
      candidates.push({ atom, score });
  });
  const byScore = (a: Hit, b: Hit): number => b.score - a.score || a.atom - b.atom;
  const partsSeen = new Map<number, number>();
  for (const hit of candidates.sort(byScore)) {
    const parent = index.parent(hit.atom);
    if (parent < 0 || index.hasCards(hit.atom)) continue;
    const owner = index.parent(parent) < 0 ? parent : index.parent(parent);
    const seen = partsSeen.get(owner) ?? 0;
    hit.score *= Math.max(REPEAT_DISCOUNT ** seen, 0.25);
    partsSeen.set(owner, seen + 1);
  }
  return candidates.sort(byScore).slice(0, limit);
}

function warningsFor(records: readonly SearchRecord[]): string[] {
  const ids = new Set(records.map(({ id }) => id));
  const warnings = records.flatMap(({ id, status, contradicts = [] }) => [
    ...(status === "deprecated" ? [`${id} is deprecated.`] : []),
    ...contradicts
      .filter((other) => ids.has(other))
      .map((other) => `${[id, other].sort().join(" and ")} contradict each other.`),
  ]);
  return [...new Set(warnings)];
}
