import { textOf } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, valuePosition } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "host/angle-brackets",
  severity: "error",
  targets: ["claude-upload"],
  summary: "The description of a skill for claude.ai or the Skills API has no `<` or `>`.",
  explanation: "The upload fails on either. The `>` that opens a folded YAML value is not part of the description.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: Ships to <env>.") }],
    passing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: >\n  Ships to an environment.") }],
  },
  *checkFile(file) {
    const found =
      isSkill(file) && HOSTS["claude-upload"].refusedInDescription.exec(textOf(file.data.description) ?? "");
    if (!found) return;
    yield {
      at: valuePosition(file, "description"),
      message: `The description holds "${found[0]}", and ${HOSTS["claude-upload"].name} refuses angle brackets there.`,
      hint: "Say it in words, or use square brackets.",
    };
  },
};
