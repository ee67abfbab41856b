import type { Level, Role } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { SearchIndex, type SearchRecord } from "@skillpress/model/formats/search-index";
import type { Kind } from "@skillpress/model/kinds";
import { projectionPaths, SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { SearchField } from "@skillpress/model/search/fields";
import type { Build } from "../build.ts";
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
  /** Relative to the build folder. */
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

const rankers = new WeakMap<Build, Ranker>();

/** Ranks a build's atoms against a query of any length. An atom that has none of its words is never a result. */
export function search(build: Build, query: string, options: SearchOptions = {}): SearchResults {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new SkillpressError("query-too-long", `The query is over ${MAX_QUERY_LENGTH} characters.`, {
      hint: "Give the task's description, without the files that come with it.",
      exitCode: 2,
    });
  }
  const ranker = rankers.get(build) ?? new Ranker(new SearchIndex(build.read(SEARCH_INDEX_FILE)));
  rankers.set(build, ranker);
  const { index } = ranker;
  const { level = "core" } = options;
  const terms = ranker.parse(query);
  const hits = best(index, ranker.score(terms), options).map((hit) => ({ ...hit, record: index.record(hit.atom) }));
  return {
    results: hits.map(({ atom, score, record: { id, description, tokens } }) => ({
      id,
      kind: index.kind(atom),
      role: index.role(atom),
      description,
      tokens: tokens[level],
      level,
      path: projectionPaths(id)[level],
      score: Number(score.toPrecision(4)),
      matched: ranker.explain(atom, terms).slice(0, MAX_MATCHES_SHOWN),
    })),
    warnings: warningsFor(hits.map(({ record }) => record)),
  };
}

interface Hit {
  atom: number;
  score: number;
}

function best(index: SearchIndex, scores: Float64Array, { limit = 10, kind, role }: SearchOptions): Hit[] {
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
