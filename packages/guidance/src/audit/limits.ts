export const DEFAULT_TOKEN_BUDGET = 3500;

export const AUDIT_LIMITS = {
  /** The share of the token budget from which a note is given. */
  nearBudget: 0.8,
  lines: { most: 500, advised: 200 },
  /** In tokens from the start of the file. */
  constraints: { beginBy: 2000, endBy: 3000 },
  steps: 5,
};
