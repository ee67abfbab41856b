import { HOSTS } from "@skillpress/model/hosts/table";
import { nameFault } from "@skillpress/rules/rules/skill/invalid-name";
import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";

const LIMIT = HOSTS.spec.characters.name;

export const rule = auditRule({
  id: "audit/invalid-name",
  severity: "warning",
  criterion: "trigger",
  summary: "A skill's name is lower-case letters and digits, with single hyphens between them.",
  explanation: "Strict hosts refuse any other name. Under `--platform`, that host decides whether it is a blocker.",
  examples: {
    failing: [exampleSkill({ name: "Deploy_App" })],
    passing: [exampleSkill(), exampleSkill({ name: "部署" })],
  },
  *judge({ file }) {
    const name = typeof file.data.name === "string" ? file.data.name.trim() : "";
    const fault = nameFault(name);
    if (!fault) return;
    yield {
      at: valuePosition(file, "name"),
      message: { en: `The name "${excerpt(name)}" ${fault}.`, zh: `name“${excerpt(name)}”不合规范。` },
      hint: {
        en: `Use at most ${LIMIT} lower-case letters and digits, with single hyphens between them.`,
        zh: `只用小写字母、数字和单个连字符，最多 ${LIMIT} 个字符。`,
      },
    };
  },
});
