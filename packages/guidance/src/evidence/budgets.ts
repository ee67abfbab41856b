export const BUDGET_NAMES = ["compact", "standard", "deep"] as const;
export type BudgetName = (typeof BUDGET_NAMES)[number];

export const DEFAULT_BUDGET: BudgetName = "standard";

export interface Budget {
  /** The most that the evidence may take, as printed. */
  input_tokens: number;
  /** The most that a draft may take. */
  output_tokens: number;
  /** How often the author may go back to the repo for more. */
  follow_up_rounds: number;
}

export const BUDGETS: Readonly<Record<BudgetName, Budget>> = {
  compact: { input_tokens: 4000, output_tokens: 512, follow_up_rounds: 1 },
  standard: { input_tokens: 8000, output_tokens: 1000, follow_up_rounds: 2 },
  deep: { input_tokens: 16_000, output_tokens: 2000, follow_up_rounds: 4 },
};
