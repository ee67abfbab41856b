import { baseName, folderOf } from "@skillpress/compiler/discover/paths";
import { anyFile } from "@skillpress/rules/example-files";
import { valuePosition } from "@skillpress/rules/hosts/skill-fields";
import { SPEC } from "@skillpress/rules/hosts/spec";
import { nameFault } from "@skillpress/rules/rules/skill/invalid-name";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";

export const rule = auditRule({
  id: "audit/invalid-name",
  severity: "warning",
  criterion: "trigger",
  summary: "A skill's name is lower-case letters and digits with single hyphens, and is its folder's name.",
  explanation: "Strict hosts refuse any other name. Under `--platform`, that host decides whether it is a blocker.",
  examples: {
    failing: [
      exampleSkill({ name: "Deploy_App" }),
      { files: anyFile("skills/deploy/SKILL.md", "name: ship\ndescription: Ships.") },
    ],
    passing: [exampleSkill(), exampleSkill({ name: "部署" })],
  },
  *judge({ file }) {
    const name = typeof file.data.name === "string" ? file.data.name.trim().normalize("NFC") : "";
    if (name === "") return;
    const [at, fault, folder] = [
      valuePosition(file, "name"),
      nameFault(name),
      baseName(folderOf(file.path)).normalize("NFC"),
    ];
    const most = SPEC.characters.name;
    if (fault) {
      yield {
        at,
        message: { en: `The name "${excerpt(name)}" ${fault}.`, zh: `name“${excerpt(name)}”不合规范。` },
        hint: {
          en: `Use at most ${most} lower-case letters and digits, with single hyphens between them.`,
          zh: `只用小写字母、数字和单个连字符，最多 ${most} 个字符。`,
        },
      };
    } else if (folder !== "" && folder !== name) {
      yield {
        at,
        message: {
          en: `The name "${name}" differs from the folder, "${folder}".`,
          zh: `name“${name}”与文件夹名“${folder}”不一致。`,
        },
        hint: {
          en: "Make them the same. Hosts disagree on which one counts.",
          zh: "把两者改成相同的名称，各平台对以哪个为准并不一致。",
        },
      };
    }
  },
});
