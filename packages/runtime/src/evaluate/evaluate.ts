import type { Atom } from "@skillpress/model/atom";
import { groupBy, sum, uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import type { Build } from "../build.ts";
import { resolve } from "../resolve/resolve.ts";
import { search } from "../search/search.ts";
import { Targets } from "../targets.ts";
import { type EvalCase, located, toCase } from "./cases.ts";
import { DEPTH, type Metric, scoreRanks } from "./metrics.ts";

/** A query whose first result is not relevant, or that has an answer outside the first ten. */
export interface Miss {
  query: string;
  line?: number;
  /** Of the first relevant result. */
  rank: number | null;
  /** The answers that are not in the first ten. */
  missing: string[];
  /** The first results. */
  top: string[];
}

export interface Evaluation {
  queries: number;
  /** Means over the queries. `tokens_loaded` is what `resolve` loads within its default budget. */
  metrics: Record<Metric | "tokens_loaded", number>;
  misses: Miss[];
}

/** One thing that a query should find. Any of its atoms, or a part of one, finds it. */
interface Answer {
  name: string;
  ids: string[];
}

const TOP_SHOWN = 3;

/** Measures how well `search` finds the answers to labelled queries, and what `resolve` loads for them. */
export function evaluate(build: Build, cases: readonly EvalCase[]): Evaluation {
  if (cases.length === 0) {
    throw new SkillpressError("invalid-queries", "There are no queries.", { hint: "Add a {query, relevant} line." });
  }
  const { manifest } = build;
  const targets = Targets.of(manifest);
  const parents = new Map(manifest.atoms.map(({ id, parent }) => [id, parent]));
  const byPath = groupBy(manifest.atoms, ({ source }) => source.path);

  const outcomes = cases.map((written) => {
    const source = written?.source;
    const { query, relevant } = toCase(written, source);
    let answers: Answer[];
    try {
      answers = uniqueBy(
        relevant.map((typed) => findAnswer(typed, targets, byPath)),
        ({ ids }) => ids.join(),
      );
    } catch (error) {
      throw error instanceof SkillpressError ? located(error, source) : error;
    }
    const results = search(build, query, { limit: DEPTH }).results.map(({ id }) => id);
    const found = rankAnswers(results, answers, parents);
    const ranks = [...found.values()];
    const missing = answers.filter((answer) => !found.has(answer)).map(({ name }) => name);
    const top = results.slice(0, TOP_SHOWN);
    return {
      scores: { ...scoreRanks(ranks, answers.length), tokens_loaded: tokensLoaded(build, query) },
      miss: { query, ...(source && { line: source.line }), rank: ranks[0] ?? null, missing, top },
    };
  });

  const mean = (key: keyof Evaluation["metrics"]): number =>
    Number((sum(outcomes, ({ scores }) => scores[key]) / outcomes.length).toFixed(4));
  return {
    queries: cases.length,
    metrics: {
      hit_at_1: mean("hit_at_1"),
      recall_at_10: mean("recall_at_10"),
      ndcg_at_10: mean("ndcg_at_10"),
      tokens_loaded: Math.round(mean("tokens_loaded")),
    },
    misses: outcomes.map(({ miss }) => miss).filter(({ rank, missing }) => rank !== 1 || missing.length > 0),
  };
}

/** Where nothing fits the default budget, what the best match would need. */
function tokensLoaded(build: Build, query: string): number {
  try {
    return resolve(build, { query }).total_tokens;
  } catch (error) {
    if (!(error instanceof SkillpressError && error.code === "insufficient-budget")) throw error;
    return Number(error.details.needed_tokens);
  }
}

/** Lines that are not one atom are found by the sections that hold them, or else by their file. */
function findAnswer(typed: string, targets: Targets, byPath: ReadonlyMap<string, Atom[]>): Answer {
  const { atom, slice } = targets.find(typed);
  if (!slice) return { name: atom?.id ?? typed, ids: atom ? [atom.id] : [] };
  const [first, last] = slice.lines;
  const holders = (byPath.get(slice.path) ?? []).filter(
    ({ source: { lines } }) => lines[0] <= last && lines[1] >= first,
  );
  const sections = holders.filter(({ role }) => role === "section");
  return { name: `${slice.path}#${slice.anchor}`, ids: (sections.length > 0 ? sections : holders).map(({ id }) => id) };
}

/** Each result counts for the nearest answer that holds it and has not been counted yet. */
function rankAnswers(
  results: readonly string[],
  answers: readonly Answer[],
  parents: ReadonlyMap<string, string | undefined>,
): Map<Answer, number> {
  const ranks = new Map<Answer, number>();
  for (const [index, result] of results.entries()) {
    const lineage = new Set([result]);
    for (const id of lineage) lineage.add(parents.get(id) ?? id);
    const holders = [...lineage].flatMap((id) => answers.filter(({ ids }) => ids.includes(id)));
    const answer = holders.find((holder) => !ranks.has(holder));
    if (answer) ranks.set(answer, index + 1);
  }
  return ranks;
}
