import { formatNumber } from "@skillpress/model/text";
import { isWellOver } from "@skillpress/rules/skills/skill-body";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { AUDIT_LIMITS } from "../../audit/limits.ts";

const { most } = AUDIT_LIMITS.lines;

export const rule = auditRule({
  id: "audit/too-many-lines",
  severity: "error",
  criterion: "budget",
  summary: `A skill's body is within ${most} lines.`,
  explanation:
    "This is the specification's advice, as in `skill/body-too-long`. Blank lines count; the frontmatter does not. Up to a tenth over, it is a note.",
  examples: {
    failing: [exampleSkill({ body: "Go on.\n".repeat(501) })],
    passing: [exampleSkill({ body: "Go on.\n".repeat(500) })],
  },
  *judge({ bodyLines }) {
    if (bodyLines <= most) return;
    const lines = formatNumber(bodyLines);
    yield {
      severity: isWellOver(bodyLines, most) ? undefined : "note",
      message: {
        en: `The body has ${lines} lines; the Agent Skills specification advises ${most} at most.`,
        zh: `正文有 ${lines} 行，Agent Skills 规范建议不超过 ${most} 行。`,
      },
      hint: {
        en: "Move examples and detail into references/. `skillpress split` makes a plan.",
        zh: "把示例和细节移入 references/。`skillpress split` 可生成方案。",
      },
      recordedAs: `The body has ${lines} lines; the limit is ${most}.`,
    };
  },
});
