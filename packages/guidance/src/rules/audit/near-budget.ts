import { formatNumber } from "@skillpress/model/text";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill, fillerLine } from "../../audit/example-skill.ts";
import { AUDIT_LIMITS } from "../../audit/limits.ts";

export const rule = auditRule({
  id: "audit/near-budget",
  severity: "note",
  criterion: "budget",
  summary: `A SKILL.md takes less than ${AUDIT_LIMITS.nearBudget * 100}% of the token budget.`,
  explanation: "The next few edits would take it over.",
  examples: {
    failing: [exampleSkill({ body: fillerLine(3000) })],
    passing: [exampleSkill({ body: fillerLine(2700) }), exampleSkill({ body: fillerLine(3600) })],
  },
  *judge({ tokens }, { tokenBudget, isBudgetChosen }) {
    if (tokens > tokenBudget || tokens / tokenBudget < AUDIT_LIMITS.nearBudget) return;
    const [used, budget, share] = [tokens, tokenBudget, Math.floor((100 * tokens) / tokenBudget)].map(formatNumber);
    yield {
      message: {
        en: `The file has ${used} tokens, ${share}% of the budget of ${budget}.`,
        zh: `文件有 ${used} 个 token，已占预算 ${budget} 的 ${share}%。`,
      },
      hint: {
        en: `Put further detail into references/.${isBudgetChosen ? "" : " The budget is Skillpress's default, which no host enforces."}`,
        zh: `今后的细节请写入 references/。${isBudgetChosen ? "" : "这是 Skillpress 的默认预算，宿主并不强制。"}`,
      },
    };
  },
});
