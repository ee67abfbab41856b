import { sum } from "@skillpress/model/collections";

/** How many results are scored. */
export const DEPTH = 10;

/** Each metric's key, and what people call it. All run from 0 to 1. */
export const METRIC_LABELS = {
  hit_at_1: "Hit@1",
  recall_at_10: "Recall@10",
  ndcg_at_10: "nDCG@10",
  served: "Served",
  served_with_more: "Served with more",
  no_answer_flagged: "No answer flagged",
} as const;
export type Metric = keyof typeof METRIC_LABELS;
export type SearchMetric = "hit_at_1" | "recall_at_10" | "ndcg_at_10";
export const METRICS = Object.keys(METRIC_LABELS) as Metric[];

/** Scores one query from the ranks, counted from 1, at which its answers came. */
export function scoreRanks(ranks: readonly number[], answerCount: number): Record<SearchMetric, number> {
  const gain = (rank: number): number => 1 / Math.log2(rank + 1);
  const idealRanks = Array.from({ length: Math.min(answerCount, DEPTH) }, (_, index) => index + 1);
  return {
    hit_at_1: ranks.includes(1) ? 1 : 0,
    recall_at_10: ranks.length / answerCount,
    ndcg_at_10: sum(ranks, gain) / sum(idealRanks, gain),
  };
}

/** By its key or label in any case, with or without the depth. */
export function metricNamed(typed: string): Metric | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/_at_|[@_ -]/g, "");
  return METRICS.find((metric) => [plain(metric), plain(metric).replace(/\d+$/, "")].includes(plain(typed)));
}
