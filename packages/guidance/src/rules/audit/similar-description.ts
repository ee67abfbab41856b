import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { lookalikeOf } from "../../audit/similar.ts";

export const rule = auditRule({
  id: "audit/similar-description",
  severity: "warning",
  criterion: "trigger",
  summary: "No two skills have nearly the same description.",
  explanation:
    "A model cannot choose between them. Two descriptions are nearly the same when they share 70% of all their terms. One skill that is kept in two places under one name is left alone.",
  examples: {
    failing: [{ files: { ...exampleSkill().files, ...exampleSkill({ name: "ship" }).files } }],
    passing: [
      {
        files: {
          ...exampleSkill().files,
          ...exampleSkill({ name: "undo", description: "Rolls a release back." }).files,
        },
      },
    ],
  },
  *judge({ file }, { repo }) {
    const other = lookalikeOf(file, repo);
    if (!other) return;
    const share = Math.round(other.share * 100);
    yield {
      at: valuePosition(file, "description"),
      message: {
        en: `The description shares ${share}% of its terms with that of ${other.file.path}.`,
        zh: `description 与 ${other.file.path} 的用词有 ${share}% 相同。`,
      },
      hint: {
        en: "Say in each what sets it apart, or merge the two skills.",
        zh: "在各自的 description 中写明区别，或合并这两个技能。",
      },
    };
  },
});
