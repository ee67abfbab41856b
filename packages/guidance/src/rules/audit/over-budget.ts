import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, listWords } from "@skillpress/model/text";
import { bodyTokensOver, isWellOver } from "@skillpress/rules/skills/skill-body";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill, fillerLine } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";
import { DEFAULT_TOKEN_BUDGET } from "../../audit/limits.ts";
import { worthMoving } from "../../audit/skill.ts";

const ADVISED = HOSTS.spec.advisedBody.tokens;

export const rule = auditRule({
  id: "audit/over-budget",
  severity: "error",
  criterion: "budget",
  summary: `A whole SKILL.md is within ${formatNumber(DEFAULT_TOKEN_BUDGET)} tokens.`,
  explanation: `Once loaded, all of it is paid for on every turn. It is a note until the body is more than a tenth over the specification's ${formatNumber(ADVISED)} tokens, unless you set a budget with \`audit --token-budget\`.`,
  examples: {
    failing: [exampleSkill({ body: fillerLine(3500) })],
    passing: [exampleSkill({ body: fillerLine(3400) })],
  },
  *judge(skill, { tokenBudget, isBudgetChosen }) {
    const excess = skill.tokens - tokenBudget;
    if (excess <= 0) return;
    const [tokens, over, budget] = [skill.tokens, excess, tokenBudget].map(formatNumber);
    const largest = worthMoving(skill, excess).map(({ title, tokens }) => [excerpt(title), formatNumber(tokens)]);
    yield {
      severity: isBudgetChosen || isWellOver(bodyTokensOver(skill.file, ADVISED), ADVISED) ? undefined : "note",
      message: {
        en: `The file has ${tokens} tokens, ${over} over the budget of ${budget}.`,
        zh: `文件有 ${tokens} 个 token，比预算 ${budget} 多 ${over}。`,
      },
      hint:
        largest.length === 0
          ? {
              en: "Move the detail into references/, and leave pointers that say when to read it.",
              zh: "把细节移入 references/，并留下说明何时阅读的指引。",
            }
          : {
              en: `Move detail into references/, starting with ${listWords(
                largest.map(([title, size]) => `"${title}" (${size})`),
                "and",
              )}. \`skillpress split\` makes a plan.`,
              zh: `把细节移入 references/，可先移${largest.map(([title, size]) => `“${title}”（${size}）`).join("、")}。\`skillpress split\` 可生成方案。`,
            },
    };
  },
});
