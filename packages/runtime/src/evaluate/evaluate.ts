import type { Atom } from "@skillpress/model/atom";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { groupBy, sum, uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import type { Build } from "../build.ts";
import type { Budget } from "../resolve/budgets.ts";
import { search } from "../search/search.ts";
import { atomsInFile, findTarget, type Target } from "../targets.ts";
import { type EvalCase, located, toCase } from "./cases.ts";
import { judgeLoading, type LoadingScores, type Unserved } from "./loading.ts";
import { DEPTH, type SearchMetric, scoreRanks } from "./metrics.ts";

/** A query whose first result is not relevant, that has an answer outside the first ten, or that is not served. */
export interface Miss {
  query: string;
  line?: number;
  /** Of the first relevant result. */
  rank: number | null;
  /** The answers that are not in the first ten. */
  missing: string[];
  /** The first results. */
  top: string[];
  /** Why `resolve` did not serve it. */
  unserved?: Unserved;
}

export interface Evaluation {
  queries: number;
  /** Each is a mean over the queries that it applies to. Those of loading are absent where there are none. */
  metrics: Record<SearchMetric | "tokens_loaded", number> & Partial<LoadingScores>;
  misses: Miss[];
}

/** One thing that a query should find. Any of its atoms, or a part of one, finds it. */
interface Answer {
  name: string;
  ids: string[];
}

const TOP_SHOWN = 3;

/** Measures how well `search` finds the answers to labelled queries, and what `resolve` loads for them. */
export function evaluate(build: Build, cases: readonly EvalCase[], budget?: Budget): Evaluation {
  if (cases.length === 0) {
    throw new SkillpressError("invalid-queries", "There are no queries.", { hint: "Add a {query, relevant} line." });
  }
  const outcomes = cases.map((written) => {
    const source = written?.source;
    const { query, relevant, needles } = toCase(written, source);
    let answers: Answer[];
    try {
      answers = uniqueBy(
        relevant.map((typed) => findAnswer(findTarget(build, typed), build.atoms)),
        ({ ids }) => ids.join(),
      );
    } catch (error) {
      throw error instanceof SkillpressError ? located(error, source) : error;
    }
    const results = search(build, query, { limit: DEPTH }).results.map(({ id }) => id);
    const found = rankAnswers(results, answers, build.atoms);
    const ranks = [...found.values()];
    const missing = answers.filter((answer) => !found.has(answer)).map(({ name }) => name);
    const top = results.slice(0, TOP_SHOWN);
    const answerIds = answers.flatMap(({ ids }) => ids);
    const { scores, unserved } = judgeLoading(build, { query, budget }, answerIds, needles);
    const rank = ranks[0] ?? null;
    const isMiss = unserved || (answers.length > 0 && (rank !== 1 || missing.length > 0));
    return {
      scores: { ...(answers.length > 0 && scoreRanks(ranks, answers.length)), ...scores },
      misses: isMiss
        ? [{ query, ...(source && { line: source.line }), rank, missing, top, ...(unserved && { unserved }) }]
        : [],
    };
  });

  const scores = groupBy(
    outcomes.flatMap((outcome) => Object.entries(outcome.scores)),
    ([key]) => key,
  );
  const means = [...scores].map(([key, entries]) => {
    const mean = sum(entries, ([, score]) => score) / entries.length;
    return [key, Number(mean.toFixed(key.includes("tokens") ? 0 : 4))];
  });
  return {
    queries: cases.length,
    metrics: { hit_at_1: 0, recall_at_10: 0, ndcg_at_10: 0, ...Object.fromEntries(means) },
    misses: outcomes.flatMap(({ misses }) => misses),
  };
}

/** Lines that are not one atom are found by the sections that hold them, or else by their file. */
function findAnswer({ atom, slice }: Target, atoms: AtomLookup): Answer {
  if (!slice) return { name: (atom as Atom).id, ids: [(atom as Atom).id] };
  const [first, last] = slice.lines;
  const holders = atomsInFile(atoms, slice.path).filter(
    ({ source: { lines } }) => lines[0] <= last && lines[1] >= first,
  );
  const sections = holders.filter(({ role }) => role === "section");
  return { name: `${slice.path}#${slice.anchor}`, ids: (sections.length > 0 ? sections : holders).map(({ id }) => id) };
}

/** Each result counts for the nearest answer that holds it and has not been counted yet. */
function rankAnswers(results: readonly string[], answers: readonly Answer[], atoms: AtomLookup): Map<Answer, number> {
  const ranks = new Map<Answer, number>();
  for (const [index, result] of results.entries()) {
    const lineage = new Set([result]);
    for (const id of lineage) lineage.add(atoms.atom(id)?.parent ?? id);
    const holders = [...lineage].flatMap((id) => answers.filter(({ ids }) => ids.includes(id)));
    const answer = holders.find((holder) => !ranks.has(holder));
    if (answer) ranks.set(answer, index + 1);
  }
  return ranks;
}
