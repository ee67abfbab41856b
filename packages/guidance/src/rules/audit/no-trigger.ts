import { anyFile } from "@skillpress/rules/example-files";
import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { isEnglishOrChinese, saysWhen } from "../../audit/description.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { isChosenByDescription } from "../../audit/skill.ts";

export const rule = auditRule({
  id: "audit/no-trigger",
  severity: "warning",
  criterion: "trigger",
  summary: "The description says when to use the skill.",
  explanation:
    'A model chooses by the description alone, so a "When to use" section in the body comes too late. `when_to_use` counts. A description in another script than English or Chinese is not judged, nor is that of a skill with `disable-model-invocation` or the protocol\'s `triggers`.',
  examples: {
    failing: [
      exampleSkill({ description: "Ships a release." }),
      exampleSkill({ description: "发布新版本。" }),
      exampleSkill({ description: "Ships a release. Do not use for rollbacks." }),
    ],
    passing: [
      exampleSkill({ description: "Ships a release. Use when asked to deploy." }),
      exampleSkill({ description: "发布新版本。当用户要求上线时使用。" }),
      exampleSkill({ description: "Выпускает релиз по запросу." }),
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
    if (!isEnglishOrChinese(description) || file.data.when_to_use || saysWhen(description)) return;
    yield {
      at: valuePosition(file, "description"),
      message: {
        en: "The description does not say when to use the skill.",
        zh: "description 没有说明何时使用该技能。",
      },
      hint: {
        en: 'Add "Use when …", with the words that a user would type.',
        zh: "补上“当用户……时使用”，并写入用户会说的词。",
      },
    };
  },
});
