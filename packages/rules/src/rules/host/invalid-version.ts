import { textOf } from "@skillpress/compiler/markdown";
import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lacks, valuePosition } from "../../skills/skill-fields.ts";
import { describeValue, valueAt } from "../../skills/value-types.ts";

const NUMBER = "(?:0|[1-9]\\d*)";
const LABEL = `(?:${NUMBER}|\\d*[a-z-][\\da-z-]*)`;
const SEMVER = new RegExp(
  `^${NUMBER}(?:\\.${NUMBER}){2}(?:-${LABEL}(?:\\.${LABEL})*)?(?:\\+[\\da-z-]+(?:\\.[\\da-z-]+)*)?$`,
  "i",
);

export const rule: Rule = {
  id: "host/invalid-version",
  severity: "error",
  targets: ["clawhub"],
  summary: "A skill for ClawHub has a semantic `version`.",
  explanation:
    "ClawHub needs three numbers, such as 1.2.0, for each release. The version may be at the top level or under `metadata`.",
  examples: {
    failing: [{ files: skillFile("version: 1.10") }, { files: skillFile() }, { files: skillFile("version: 1.02.0") }],
    passing: [{ files: skillFile("version: 1.10.0") }, { files: skillFile("metadata:\n  version: 2.0.0-rc.1+5") }],
  },
  *checkFile(file) {
    if (!isSkill(file)) return;
    const path = lacks(file, "version") ? ["metadata", "version"] : ["version"];
    const version = textOf(valueAt(file, path));
    if (version && SEMVER.test(version)) return;
    yield {
      at: version ? valuePosition(file, ...path) : FILE_START,
      message: `${version ? `The version is ${describeValue(version)}` : "The skill has no version"}, but ${HOSTS.clawhub.name} needs a semantic version (semver).`,
      hint: "Write three numbers, such as `version: 1.0.0`.",
    };
  },
};
