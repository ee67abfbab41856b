import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { AUDIT_LIMITS } from "../../audit/limits.ts";

function steps(count: number): string {
  return Array.from({ length: count }, (_, index) => `${index + 1}. Go on.`).join("\n");
}

export const rule = auditRule({
  id: "audit/too-many-steps",
  severity: "note",
  criterion: "convergence",
  summary: `The flow has at most ${AUDIT_LIMITS.steps} steps.`,
  explanation:
    'The longer the flow, the likelier a step is skipped. The flow is the first run of "Step N" headings, or the numbered items under a heading such as "Workflow".',
  examples: {
    failing: [
      exampleSkill({ body: `## Workflow\n\n${steps(6)}` }),
      exampleSkill({ body: `## 工作流程\n\n${steps(6)}` }),
    ],
    passing: [exampleSkill({ body: `## Workflow\n\n${steps(5)}` }), exampleSkill({ body: `## Tips\n\n${steps(6)}` })],
  },
  *judge({ flow }) {
    const most = AUDIT_LIMITS.steps;
    if (!flow || flow.steps.length <= most) return;
    yield {
      at: flow.lines[0],
      message: {
        en: `The flow has ${flow.steps.length} steps; the limit is ${most}.`,
        zh: `流程有 ${flow.steps.length} 步，上限为 ${most} 步。`,
      },
      hint: {
        en: "Merge steps that share an output, and hand fixed sequences to a script.",
        zh: "合并产出相同的步骤，把固定的操作交给脚本。",
      },
    };
  },
});
