import { anyFile } from "@skillpress/rules/example-files";
import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { isEnglishOrChinese, saysWhenNot } from "../../audit/description.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { isChosenByDescription } from "../../audit/skill.ts";

export const rule = auditRule({
  id: "audit/no-boundary",
  severity: "note",
  criterion: "trigger",
  summary: "The description says what the skill is not for.",
  explanation:
    'Without a boundary a skill also fires on neighbouring requests. "Not for", "do not use", "only when", "use X for Y" and their Chinese counterparts count, also in `when_to_use`.',
  examples: {
    failing: [
      exampleSkill({ description: "Use when asked to deploy." }),
      exampleSkill({ description: "当用户要求上线时使用。" }),
      exampleSkill({ description: "Use when the tests do not pass." }),
      exampleSkill({ description: "Use this skill for releases. Use proactively for hot-fixes. Use it to ship." }),
    ],
    passing: [
      exampleSkill({ description: "Use when asked to deploy. Not for rollbacks." }),
      exampleSkill({ description: "当用户要求上线时使用，不适用于回滚。" }),
      exampleSkill({ description: "Use when asked to deploy; use undo-release for rollbacks." }),
      exampleSkill({ description: "Use when asked to deploy. Use `undo` to roll back." }),
      exampleSkill({ description: "Use when asked to deploy. For rollbacks use the undo skill." }),
      {
        files: anyFile(
          "skills/deploy/SKILL.md",
          "name: deploy\ndescription: Ships it.\ndisable-model-invocation: true",
        ),
      },
    ],
  },
  *judge({ file, description }) {
    if (!isChosenByDescription(file)) return;
    if (!isEnglishOrChinese(description) || saysWhenNot(`${description} ${file.data.when_to_use ?? ""}`)) return;
    yield {
      at: valuePosition(file, "description"),
      message: {
        en: "The description does not say what the skill is not for.",
        zh: "description 没有说明该技能不适用于什么。",
      },
      hint: {
        en: 'Add "Not for …", naming the nearest request that it should leave alone.',
        zh: "补上“不适用于……”，写出最容易误触发的请求。",
      },
    };
  },
});
