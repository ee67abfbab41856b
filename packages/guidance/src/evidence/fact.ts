/** Best first. */
export const CONFIDENCES = ["verified", "strong", "inferred", "uncertain"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export interface Fact {
  id: string;
  category: string;
  /** The folder that the fact is about, and that its commands run in. */
  scope: string;
  /** A list has its most useful items first, since a budget may shorten it. */
  value: unknown;
  confidence: Confidence;
  evidence: string[];
  /** How many items were left off the end of `value`. */
  more?: number;
}

const MAX_EVIDENCE = 4;

/** `name` is the category, or `category.subject`. */
export function fact(name: string, scope: string, confidence: Confidence, value: unknown, evidence: string[]): Fact {
  return {
    id: scope === "." ? name : `${name}@${scope}`,
    category: name.split(".", 1)[0] ?? name,
    scope,
    value,
    confidence,
    evidence: [...new Set(evidence)].slice(0, MAX_EVIDENCE),
  };
}
