import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, plural } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import { SPEC_TARGETS } from "../../options.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lengthOf, valuePosition } from "../../skills/skill-fields.ts";

const LIMIT = HOSTS.spec.characters.description;

export const rule: Rule = {
  id: "skill/description-too-long",
  severity: "error",
  targets: SPEC_TARGETS,
  summary: `A skill's description is at most ${formatNumber(LIMIT)} characters.`,
  explanation:
    "Hosts refuse the skill, or cut the description. Characters are counted once the value is folded onto one line, and a Chinese character or an emoji is one.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/SKILL.md", `name: deploy\ndescription: ${"Ships it. ".repeat(103)}`) }],
    passing: [
      { files: skillFile() },
      { files: anyFile("skills/deploy/SKILL.md", `name: deploy\ndescription: >\n  ${"🚀".repeat(LIMIT - 2)}\n  好`) },
    ],
  },
  *checkFile(file) {
    const length = isSkill(file) ? lengthOf(file, "description") : 0;
    if (length <= LIMIT) return;
    yield {
      at: valuePosition(file, "description"),
      message: `The description has ${formatNumber(length)} characters, and the limit is ${formatNumber(LIMIT)}.`,
      hint: `Cut ${plural(length - LIMIT, "character")}. Keep what the skill does and when to use it, and move the rest to the body.`,
    };
  },
};
