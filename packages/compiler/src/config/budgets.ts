/** In tokens. */
export const DEFAULT_BUDGETS = { summary: 40, core: 200, section: 1000, index: 8000 } as const;
