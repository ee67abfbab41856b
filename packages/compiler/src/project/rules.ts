import type { Budget } from "./budget.ts";
import type { Constraint } from "./constraints.ts";

/** Past this many that do not fit, the rest are weaker and unlikely to. */
const MISSES_ALLOWED = 4;
const LABEL_TOKENS = 9;
const MARKER_TOKENS = 1;

/** The tokens that a list of just this rule takes. */
export function costAlone(rule: Constraint, budget: Budget): number {
  return budget.cost(`- ${rule.text}`) + LABEL_TOKENS + MARKER_TOKENS;
}

/** The strongest constraints that fit. Each goes in whole or not at all: half of one may have lost its exception. */
export function chooseRules(constraints: readonly Constraint[], budget: Budget): Constraint[] {
  const chosen: Constraint[] = [];
  let room = budget.tokens - LABEL_TOKENS;
  let misses = 0;
  for (const constraint of constraints) {
    if (room < 5 || misses === MISSES_ALLOWED) break;
    const cost = budget.resized(room).cost(`- ${constraint.text}`);
    if (cost > room) misses++;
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
