import { textOf } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, valuePosition } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "host/slug-mismatch",
  severity: "error",
  targets: ["skillhub"],
  summary: "A skill's `slug`, if it has one, equals its `name`.",
  explanation: "SkillHub requires the two to be the same.",
  examples: {
    failing: [{ files: skillFile("slug: ship") }],
    passing: [{ files: skillFile("slug: deploy") }, { files: skillFile() }],
  },
  *checkFile(file) {
    const [slug, name] = [textOf(file.data.slug), textOf(file.data.name)];
    if (!isSkill(file) || !slug || !name || slug === name) return;
    yield {
      at: valuePosition(file, "slug"),
      message: `The slug is "${slug}", but ${HOSTS.skillhub.name} expects the skill's name, "${name}".`,
      hint: `Write \`slug: ${name}\`, or remove the key.`,
    };
  },
};
