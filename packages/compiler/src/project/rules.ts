import type { Budget } from "./budget.ts";
import type { Constraint } from "./constraints.ts";

/** Past this many that do not fit, the rest are weaker and unlikely to. */
const MISSES_ALLOWED = 4;
const LABEL_TOKENS = 9;

/** The tokens that a list of just this rule takes. */
export function costAlone(rule: Constraint, budget: Budget): number {
  return budget.cost(`- ${rule.text}`) + LABEL_TOKENS;
}

/**
 * The strongest constraints that fit. Each goes in whole or not at all: half of one may have lost its exception.
 * The strongest of all may use the `utmost` room, at the cost of the outline.
 */
export function chooseRules(constraints: readonly Constraint[], budget: Budget, utmost: Budget): Constraint[] {
  const chosen: Constraint[] = [];
  let room = budget.tokens - LABEL_TOKENS;
  let misses = 0;
  for (const [index, constraint] of constraints.entries()) {
    const limit = index === 0 ? utmost.tokens - LABEL_TOKENS : room;
    if (limit < 5 || misses === MISSES_ALLOWED) break;
    const cost = budget.resized(limit).cost(`- ${constraint.text}`);
    if (cost > limit) misses++;
    else {
      chosen.push(constraint);
      room -= cost;
    }
  }
  return chosen;
}

export function renderRules(rules: readonly Constraint[], total: number): string {
  if (rules.length === 0) return total > 0 ? `Rules: ${total} in full.` : "";
  const label = total > rules.length ? `Rules (${total - rules.length} more in full):` : "Rules:";
  return [label, ...rules.map((rule) => `- ${rule.text}`)].join("\n");
}
