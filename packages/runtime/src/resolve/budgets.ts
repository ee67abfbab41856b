export const BUDGETS = { compact: 4000, standard: 8000, deep: 16000 } as const;

export type Budget = number | keyof typeof BUDGETS;

export const QUERY_BUDGET = 1500;
