import { textOf } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, valuePosition } from "../../skills/skill-fields.ts";
import { describeValue } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "host/wrong-license",
  severity: "error",
  targets: ["clawhub"],
  summary: `A skill for ClawHub names no licence but ${HOSTS.clawhub.license}.`,
  explanation:
    "ClawHub publishes every skill under MIT-0, which asks for no attribution. Other terms would not hold there.",
  examples: {
    failing: [{ files: skillFile("license: Apache-2.0") }, { files: skillFile("license: MIT") }],
    passing: [{ files: skillFile("license: MIT-0") }],
  },
  *checkFile(file) {
    const license = isSkill(file) && textOf(file.data.license);
    if (!license || license.toUpperCase() === HOSTS.clawhub.license) return;
    yield {
      at: valuePosition(file, "license"),
      message: `The licence is ${describeValue(license)}, but ${HOSTS.clawhub.name} publishes every skill under ${HOSTS.clawhub.license}.`,
      hint: `Write \`license: ${HOSTS.clawhub.license}\` if you may, or publish the skill elsewhere.`,
    };
  },
};
