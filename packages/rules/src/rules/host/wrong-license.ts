import { textOf } from "@skillpress/compiler/lower/values";
import { skillFile } from "../../example-files.ts";
import { CLAWHUB } from "../../hosts/clawhub.ts";
import { isSkill, valuePosition } from "../../hosts/skill-fields.ts";
import { describeValue } from "../../hosts/value-types.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "host/wrong-license",
  severity: "error",
  targets: ["clawhub"],
  summary: `A skill for ClawHub names no licence but ${CLAWHUB.license}.`,
  explanation:
    "ClawHub publishes every skill under MIT-0, which asks for no attribution. Other terms would not hold there.",
  examples: {
    failing: [{ files: skillFile("license: Apache-2.0") }, { files: skillFile("license: MIT") }],
    passing: [{ files: skillFile("license: MIT-0") }],
  },
  *checkFile(file) {
    const license = isSkill(file) && textOf(file.data.license);
    if (!license || license.toUpperCase() === CLAWHUB.license) return;
    yield {
      at: valuePosition(file, "license"),
      message: `The licence is ${describeValue(license)}, but ${CLAWHUB.name} publishes every skill under ${CLAWHUB.license}.`,
      hint: `Write \`license: ${CLAWHUB.license}\` if you may, or publish the skill elsewhere.`,
    };
  },
};
