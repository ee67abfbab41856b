import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { lengthOf, valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill, fillerLine } from "../../audit/example-skill.ts";

const LIMIT = HOSTS.spec.characters.description;

export const rule = auditRule({
  id: "audit/description-too-long",
  severity: "warning",
  criterion: "trigger",
  summary: `A description is at most ${formatNumber(LIMIT)} characters.`,
  explanation: "It is loaded in every conversation, and strict hosts refuse a longer one.",
  examples: { failing: [exampleSkill({ description: fillerLine(300) })], passing: [exampleSkill()] },
  *judge({ file }) {
    const length = lengthOf(file, "description");
    if (length <= LIMIT) return;
    const [found, most] = [formatNumber(length), formatNumber(LIMIT)];
    yield {
      at: valuePosition(file, "description"),
      message: {
        en: `The description has ${found} characters; the limit is ${most}.`,
        zh: `description 有 ${found} 个字符，上限为 ${most}。`,
      },
      hint: {
        en: "Keep what it does, when to use it and what it is not for. Move the rest into the body.",
        zh: "只保留用途、使用时机和不适用的场景，其余移入正文。",
      },
    };
  },
});
