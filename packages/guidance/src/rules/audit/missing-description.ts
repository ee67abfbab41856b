import { anyFile } from "@skillpress/rules/example-files";
import { isReadable } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";

export const rule = auditRule({
  id: "audit/missing-description",
  severity: "error",
  criterion: "trigger",
  summary: "A skill has a `description`, and it is text.",
  explanation: "The description is all that a model sees when it chooses a skill.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", "name: deploy") },
      { files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription:\n  a: b") },
    ],
    passing: [exampleSkill()],
  },
  *judge({ file, description }) {
    if (!isReadable(file) || description !== "") return;
    yield {
      message: {
        en: "The skill has no description, so nothing tells a model to use it.",
        zh: "技能缺少 description，模型无从得知何时使用它。",
      },
      hint: {
        en: "Add `description:` with what it does, when to use it and what it is not for.",
        zh: "加上 `description:`，写明用途、使用时机和不适用的场景。",
      },
    };
  },
});
