import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import { SPEC_TARGETS } from "../../options.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lacks } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "skill/missing-description",
  severity: "error",
  targets: SPEC_TARGETS,
  supersedes: ["atom/missing-description"],
  summary: "A skill has a `description`.",
  explanation:
    "The description is all that a model sees of a skill until it loads it. The specification requires one, and a host that follows it skips a skill without one.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", "name: deploy") },
      { files: anyFile("skills/deploy/SKILL.md", 'name: deploy\ndescription: " "') },
    ],
    passing: [{ files: skillFile() }],
  },
  *checkFile(file) {
    if (!isSkill(file) || !lacks(file, "description")) return;
    yield {
      at: FILE_START,
      message: `The skill has no description, which ${HOSTS.spec.name} requires.`,
      hint: "Add `description:` to the frontmatter, saying what the skill does and when to use it.",
    };
  },
};
