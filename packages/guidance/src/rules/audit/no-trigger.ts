import { oncePerObject } from "@skillpress/model/collections";
import { anyFile } from "@skillpress/rules/example-files";
import type { CheckedFile, Repo } from "@skillpress/rules/repo";
import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { isEnglishOrChinese, isWhenHeading, saysWhen } from "../../audit/description.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { bareTitle, outlineOf } from "../../audit/outline.ts";
import { isChosenByDescription } from "../../audit/skill.ts";

export const rule = auditRule({
  id: "audit/no-trigger",
  severity: "warning",
  criterion: "trigger",
  summary: "The description says when to use the skill.",
  explanation:
    'A model chooses by the description alone, so a "When to use" section in the body comes too late. `when_to_use` counts. It is a note for a skill with `user-invocable: false` that an agent, a command or another skill points to. A description in another script than English or Chinese is not judged, nor is that of a skill with `disable-model-invocation` or the protocol\'s `triggers`.',
  examples: {
    failing: [
      exampleSkill({ description: "Ships a release." }),
      exampleSkill({ description: "发布新版本。" }),
      exampleSkill({ description: "Ships a release. Do not use for rollbacks." }),
    ],
    passing: [
      exampleSkill({ description: "Ships a release. Use when asked to deploy." }),
      exampleSkill({ description: "发布新版本。当用户要求上线时使用。" }),
      exampleSkill({ description: "发布新版本。需要上线时，请调用本技能。" }),
      exampleSkill({ description: "发布新版本。如需上线或回滚，请使用此技能。" }),
      exampleSkill({ description: "發佈新版本。使用者提到上線即啟用。" }),
      exampleSkill({ description: "发布新版本。应用场景：上线、灰度。" }),
      exampleSkill({ description: "Выпускает релиз по запросу." }),
      {
        files: anyFile(
          "skills/deploy/SKILL.md",
          "name: deploy\ndescription: Ships it.\ndisable-model-invocation: true",
        ),
      },
    ],
  },
  *judge({ file, description }, { repo }) {
    if (!isChosenByDescription(file)) return;
    if (!isEnglishOrChinese(description) || file.data.when_to_use || saysWhen(description)) return;
    const section = outlineOf(file.blocks).find(({ title }) => isWhenHeading(bareTitle(title)));
    yield {
      at: valuePosition(file, "description"),
      severity: isHelper(file, repo) ? "note" : undefined,
      message: {
        en: "The description does not say when to use the skill.",
        zh: "description 没有说明何时使用该技能。",
      },
      hint: section
        ? {
            en: `Move what "${section.title}" (line ${section.lines[0]}) says into it: a model sees the body only after choosing the skill.`,
            zh: `把第 ${section.lines[0]} 行“${section.title}”的内容写进 description：模型选中技能之后才会读到正文。`,
          }
        : {
            en: 'Add "Use when …", with the words that a user would type.',
            zh: "补上“当用户……时使用”，并写入用户会说的词。",
          },
    };
  },
});

const citedSkills = oncePerObject(
  ({ cited }: Repo["graph"]) =>
    new Set([...cited].flatMap(([{ place }, paths]) => [...paths].filter((path) => path !== place.skill))),
);

/** Hidden from users, and loaded by the files that point to it. */
function isHelper({ data, path }: CheckedFile, { graph }: Repo): boolean {
  return String(data["user-invocable"]) === "false" && citedSkills(graph).has(path);
}
