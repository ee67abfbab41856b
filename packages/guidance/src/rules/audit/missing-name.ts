import { baseName, folderOf } from "@skillpress/compiler/repo";
import { anyFile } from "@skillpress/rules/example-files";
import { isReadable } from "@skillpress/rules/skills/skill-fields";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";

export const rule = auditRule({
  id: "audit/missing-name",
  severity: "error",
  criterion: "trigger",
  summary: "A skill has a `name`, and it is text.",
  explanation: "Hosts list and call a skill by its name.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/SKILL.md", "description: Ships a release.") }],
    passing: [exampleSkill()],
  },
  *judge({ file }) {
    const { name } = file.data;
    if (!isReadable(file) || (typeof name === "string" && name.trim() !== "")) return;
    const line = `name: ${baseName(folderOf(file.path)) || "my-skill"}`;
    yield {
      message: { en: "The skill has no name.", zh: "技能缺少 name。" },
      hint: { en: `Put \`${line}\` in the frontmatter.`, zh: `在 frontmatter 中写上 \`${line}\`。` },
    };
  },
});
