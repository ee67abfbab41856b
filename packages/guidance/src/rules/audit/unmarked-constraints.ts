import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";

export const rule = auditRule({
  id: "audit/unmarked-constraints",
  severity: "note",
  criterion: "layering",
  summary: "The section of constraints says that it holds on every turn.",
  explanation:
    "A skill is loaded once and stays in the context. Unless told otherwise, a model takes its rules to end with the first task. The mark may be in the heading or in the paragraph under it.",
  examples: {
    failing: [
      exampleSkill({ body: "## Constraints\n\n- Never deploy on a Friday." }),
      exampleSkill({ body: "## 约束\n\n- 禁止在周五发布。" }),
    ],
    passing: [
      exampleSkill({ body: "## Constraints\n\nThese hold on every turn.\n\n- Never deploy on a Friday." }),
      exampleSkill({ body: "## 约束（每轮生效）\n\n- 禁止在周五发布。" }),
    ],
  },
  *judge({ constraints }) {
    const [first] = constraints;
    if (!first || constraints.some(({ marked }) => marked)) return;
    const title = excerpt(first.title);
    yield {
      at: first.lines[0],
      message: { en: `"${title}" is not marked as holding on every turn.`, zh: `“${title}”没有标明每轮都生效。` },
      hint: { en: 'Open the section with "These hold on every turn."', zh: "在该章节开头写上“以下约束每轮都生效”。" },
    };
  },
});
