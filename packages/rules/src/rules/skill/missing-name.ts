import { baseName, folderOf } from "@skillpress/compiler/repo";
import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import { SPEC_TARGETS } from "../../options.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, keyPosition, lacks } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "skill/missing-name",
  severity: "error",
  targets: SPEC_TARGETS,
  summary: "A skill has a `name`.",
  explanation:
    "The specification requires it, and a host that follows it skips a skill without one. Claude Code uses the folder's name.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", "description: Ships a release.") },
      { files: { "skills/deploy/SKILL.md": "# Deploy\n" } },
    ],
    passing: [{ files: skillFile() }, { files: anyFile("skills/deploy/SKILL.md", "name: deploy\n  broken: [\n}") }],
  },
  *checkFile(file) {
    if (!isSkill(file) || !lacks(file, "name")) return;
    yield {
      at: "name" in file.data ? keyPosition(file, "name") : FILE_START,
      message: `The skill has no name, which ${HOSTS.spec.name} requires.`,
      hint: `Add \`name: ${baseName(folderOf(file.path)) || "my-skill"}\` to the frontmatter.`,
    };
  },
};
