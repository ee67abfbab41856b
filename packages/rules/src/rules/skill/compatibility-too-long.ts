import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import { SPEC_TARGETS } from "../../options.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lengthOf, valuePosition } from "../../skills/skill-fields.ts";

const LIMIT = HOSTS.spec.characters.compatibility;

export const rule: Rule = {
  id: "skill/compatibility-too-long",
  severity: "error",
  targets: SPEC_TARGETS,
  summary: `A skill's \`compatibility\` is at most ${LIMIT} characters.`,
  explanation: "A host that follows the specification refuses a longer one.",
  examples: {
    failing: [{ files: skillFile(`compatibility: ${"Needs git. ".repeat(46)}`) }],
    passing: [{ files: skillFile("compatibility: Needs git.") }],
  },
  *checkFile(file) {
    const length = isSkill(file) ? lengthOf(file, "compatibility") : 0;
    if (length <= LIMIT) return;
    yield {
      at: valuePosition(file, "compatibility"),
      message: `"compatibility" has ${formatNumber(length)} characters, and the limit is ${LIMIT}.`,
      hint: "Name only what the skill needs, and move the rest to the body.",
    };
  },
};
