import type { Level, Role } from "@skillpress/model/atom";
import type { SearchRecord } from "@skillpress/model/formats/search-index";
import type { Kind } from "@skillpress/model/kinds";
import { projectionPaths } from "@skillpress/model/layout";
import type { SearchField } from "@skillpress/model/search/fields";
import { type Address, addressOf, type BuildSet } from "../build-set.ts";
import { bestFirst } from "./best-first.ts";
import type { Index } from "./joined-index.ts";
import { scoreQuery } from "./score-query.ts";

export interface SearchOptions {
  /** 10 by default. */
  limit?: number;
  kind?: Kind;
  role?: Role;
  /** The projection that `tokens` and `path` refer to. `core` by default. */
  level?: Level;
}

export interface SearchResult extends Address {
  id: string;
  kind: Kind;
  role: Role;
  description: string;
  tokens: number;
  level: Level;
  /** Comparable only within one query. */
  score: number;
  /** The query's words that counted most, and where the atom has them. Empty for a skill found by a reference alone. */
  matched: { term: string; fields: SearchField[] }[];
}

export interface SearchResults {
  results: SearchResult[];
  warnings: string[];
}

const MAX_MATCHES_SHOWN = 6;
/** Each further part of one skill counts this much less, so that a list shows several skills. Cards stand alone. */
const REPEAT_DISCOUNT = 0.85;
const LEAST_SHARE = 0.25;

/** Ranks a build's atoms against a query of any length. An atom that has none of its words is never a result. */
export function search(
  build: BuildSet,
  query: string,
  options: SearchOptions = {},
  intent?: Record<string, string>,
): SearchResults {
  const { ranker, partOf, terms, scores } = scoreQuery(build, query, intent);
  const { index } = ranker;
  const { level = "core" } = options;
  const hits = best(index, scores, options).map((hit) => {
    const record = index.record(hit.atom);
    const path = partOf(hit.atom).prefix + projectionPaths(record.id)[level];
    return { ...hit, record, address: addressOf(build, record.id, path) };
  });
  return {
    results: hits.map(({ atom, score, address, record: { id, description, tokens } }) => ({
      id,
      kind: index.kind(atom),
      role: index.role(atom),
      description,
      tokens: tokens[level],
      level,
      ...address,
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
  const isWanted = (atom: number): boolean =>
    (!role || index.role(atom) === role) && (!kind || index.kind(atom) === kind);
  const wanted = role || kind ? scores.map((score, atom) => (score > 0 && isWanted(atom) ? score : 0)) : scores;
  // No discount lets a weaker atom pass the best.
  const candidates = bestFirst(index, wanted, limit, LEAST_SHARE).map((atom) => ({
    atom,
    score: scores[atom] as number,
  }));
  const byScore = (a: Hit, b: Hit): number => b.score - a.score || index.compare(a.atom, b.atom);
  const partsSeen = new Map<number, number>();
  for (const hit of candidates) {
    const parent = index.parent(hit.atom);
    if (parent < 0 || index.hasCards(hit.atom)) continue;
    const owner = index.parent(parent) < 0 ? parent : index.parent(parent);
    const seen = partsSeen.get(owner) ?? 0;
    hit.score *= Math.max(REPEAT_DISCOUNT ** seen, LEAST_SHARE);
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
