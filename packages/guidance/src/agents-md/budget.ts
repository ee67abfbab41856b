import { SkillpressError } from "@skillpress/model/error";
import { formatNumber } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { BUDGET_NAMES, BUDGETS, type BudgetName } from "../evidence/budgets.ts";
import { authoredParts, type Guide } from "./guide.ts";

/** The ceiling is on what the model writes, so the Free Region and the signature do not count. */
export function refuseOverBudget(guide: Guide, budget: BudgetName): void {
  const tokens = countTokens(authoredParts(guide).join(""));
  const ceiling = BUDGETS[budget].output_tokens;
  if (tokens <= ceiling) return;
  const enough = BUDGET_NAMES.find((name) => BUDGETS[name].output_tokens >= tokens);
  throw new SkillpressError(
    "insufficient-budget",
    `The text for ${guide.path} takes ${formatNumber(tokens)} tokens, and the ${budget} budget allows ${formatNumber(ceiling)}. Nothing was cut or written.`,
    {
      hint: `Move detail into AGENTS.reference.md${enough ? `, or use --budget ${enough}` : ""}.`,
      details: { file: guide.path, budget, tokens, output_tokens: ceiling },
    },
  );
}
