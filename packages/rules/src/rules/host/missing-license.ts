import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lacks } from "../../skills/skill-fields.ts";

export const rule: Rule = {
  id: "host/missing-license",
  severity: "warning",
  targets: ["skillhub", "clawhub"],
  summary: "A skill for a registry names its licence.",
  explanation:
    "A skill is published without the repo around it, so a licence file at the root does not go with it. SkillHub advises a licence, and ClawHub applies MIT-0 whether or not the skill says so.",
  examples: {
    failing: [{ files: skillFile() }],
    passing: [{ files: skillFile("license: MIT-0") }],
  },
  *checkFile(file, { targets }) {
    if (!isSkill(file) || !lacks(file, "license")) return;
    const isForClawHub = targets.has("clawhub");
    yield {
      at: FILE_START,
      message: `The skill has no "license" key. ${isForClawHub ? `${HOSTS.clawhub.name} will publish it under ${HOSTS.clawhub.license}` : `${HOSTS.skillhub.name} advises one`}.`,
      hint: isForClawHub
        ? `Add \`license: ${HOSTS.clawhub.license}\` if you agree.`
        : "Add `license:`, with an SPDX id or the name of a licence file in the skill.",
    };
  },
};
