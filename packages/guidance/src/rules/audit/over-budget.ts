import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, listWords } from "@skillpress/model/text";
import { bodyTokensOver, isWellOver } from "@skillpress/rules/skills/skill-body";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill, fillerLine } from "../../audit/example-skill.ts";
import { excerpt, type Text } from "../../audit/language.ts";
import { DEFAULT_TOKEN_BUDGET } from "../../audit/limits.ts";
import type { Skill } from "../../audit/skill.ts";
import { worthMoving } from "../../split/worth-moving.ts";

const ADVISED = HOSTS.spec.advisedBody.tokens;

export const rule = auditRule({
  id: "audit/over-budget",
  severity: "error",
  criterion: "budget",
  summary: `A whole SKILL.md is within ${formatNumber(DEFAULT_TOKEN_BUDGET)} tokens.`,
  explanation: `Once loaded, all of it is paid for on every turn. The default budget is Skillpress's own, so a file over it gets a note. It is an error for a body more than a tenth over the specification's ${formatNumber(ADVISED)} tokens, and for a file over a budget that you set with \`audit --token-budget\`.`,
  examples: {
    failing: [exampleSkill({ body: fillerLine(3500) })],
    passing: [exampleSkill({ body: fillerLine(3400) })],
  },
  *judge(skill, { tokenBudget, isBudgetChosen }) {
    const excess = skill.tokens - tokenBudget;
    if (excess <= 0) return;
    const [tokens, over, budget] = [skill.tokens, excess, tokenBudget].map(formatNumber);
    const recordedAs = `The file has ${tokens} tokens, ${over} over the budget of ${budget}.`;
    const body = isBudgetChosen ? undefined : bodyTokensOver(skill.file, ADVISED);
    if (body !== undefined) {
      const [size, advised] = [body, ADVISED].map(formatNumber);
      yield {
        severity: isWellOver(body, ADVISED) ? undefined : "note",
        message: {
          en: `The body has ${size} tokens; the Agent Skills specification advises ${advised} at most.`,
          zh: `正文有 ${size} 个 token，Agent Skills 规范建议不超过 ${advised}。`,
        },
        hint: whatToMove(skill, body - ADVISED),
        recordedAs,
      };
      return;
    }
    const whose: Text = isBudgetChosen
      ? { en: `your budget of ${budget}`, zh: `你设定的预算 ${budget}` }
      : {
          en: `Skillpress's default budget of ${budget}, which no host enforces`,
          zh: ` Skillpress 的默认预算 ${budget}（宿主并不强制）`,
        };
    yield {
      severity: isBudgetChosen ? undefined : "note",
      message: {
        en: `The whole file has ${tokens} tokens, ${over} over ${whose.en}.`,
        zh: `整个文件有 ${tokens} 个 token，比${whose.zh} 多 ${over}。`,
      },
      hint: whatToMove(skill, excess),
      recordedAs,
    };
  },
});

function whatToMove({ file }: Skill, excess: number): Text {
  const sections = worthMoving(file, excess).map(({ title, tokens }) => [excerpt(title), formatNumber(tokens)]);
  if (sections.length === 0) {
    return {
      en: "Keep the steps and rules, and move their detail into references/. `skillpress split` makes a plan.",
      zh: "保留步骤和规则，把其中的细节移入 references/。`skillpress split` 可生成方案。",
    };
  }
  const named = listWords(
    sections.map(([title, size]) => `"${title}" (${size} tokens)`),
    "and",
  );
  return {
    en: `Move detail into references/, starting with ${named}. \`skillpress split\` makes a plan.`,
    zh: `把细节移入 references/，可先移${sections.map(([title, size]) => `“${title}”（${size}）`).join("、")}。\`skillpress split\` 可生成方案。`,
  };
}
