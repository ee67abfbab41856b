import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { AUDIT_LIMITS } from "../../audit/limits.ts";

const { most, advised } = AUDIT_LIMITS.lines;

export const rule = auditRule({
  id: "audit/long-body",
  severity: "note",
  criterion: "budget",
  summary: `A skill's body is under ${advised} lines.`,
  explanation: "A longer one usually holds detail that most turns do not need.",
  examples: {
    failing: [exampleSkill({ body: "Go on.\n".repeat(200) })],
    passing: [exampleSkill({ body: "Go on.\n".repeat(199) }), exampleSkill({ body: "Go on.\n".repeat(501) })],
  },
  *judge({ bodyLines }) {
    if (bodyLines < advised || bodyLines > most) return;
    yield {
      message: {
        en: `The body has ${bodyLines} lines; under ${advised} is advised.`,
        zh: `正文有 ${bodyLines} 行，建议少于 ${advised} 行。`,
      },
      hint: {
        en: `Move examples and detail into references/. This figure is Skillpress's own; the specification allows ${most}.`,
        zh: `把示例和细节移入 references/。这是 Skillpress 自己的建议，规范允许 ${most} 行。`,
      },
    };
  },
});
