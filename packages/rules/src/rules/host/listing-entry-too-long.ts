import { isTrue } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, plural } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkillOrCommand, lacks, lengthOf, valuePosition } from "../../skills/skill-fields.ts";

const LIMIT = HOSTS["claude-code"].listing.charactersPerSkill;

export const rule: Rule = {
  id: "host/listing-entry-too-long",
  severity: "warning",
  targets: ["claude-code"],
  summary: `\`description\` and \`when_to_use\` together are at most ${formatNumber(LIMIT)} characters.`,
  explanation:
    "Claude Code cuts the rest from its listing, so the model never sees it. A skill with `disable-model-invocation` is not listed.",
  examples: {
    failing: [{ files: skillFile(`when_to_use: ${"To deploy. ".repeat(140)}`) }],
    passing: [
      { files: skillFile("when_to_use: To deploy.") },
      { files: skillFile(`disable-model-invocation: yes\nwhen_to_use: ${"To deploy. ".repeat(140)}`) },
    ],
  },
  *checkFile(file) {
    if (!isSkillOrCommand(file) || isTrue(file.data["disable-model-invocation"])) return;
    const length = lengthOf(file, "description") + lengthOf(file, "when_to_use");
    if (length <= LIMIT) return;
    const hasBoth = !lacks(file, "when_to_use");
    yield {
      at: valuePosition(file, hasBoth ? "when_to_use" : "description"),
      message: `The description ${hasBoth ? "and when_to_use have" : "has"} ${formatNumber(length)} characters, and ${HOSTS["claude-code"].name} lists only the first ${formatNumber(LIMIT)}.`,
      hint: `Cut ${plural(length - LIMIT, "character")}, and put the main use first.`,
    };
  },
};
