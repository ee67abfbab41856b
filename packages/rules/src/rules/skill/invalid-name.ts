import { HOSTS } from "@skillpress/model/hosts/table";
import { plural } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import { SPEC_TARGETS } from "../../options.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, lacks, valuePosition } from "../../skills/skill-fields.ts";
import { describeValue } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "skill/invalid-name",
  severity: "error",
  targets: SPEC_TARGETS,
  summary: `A skill's name is at most ${HOSTS.spec.characters.name} lower-case letters and digits, with single hyphens between them.`,
  explanation:
    "A host that follows the specification refuses any other name. Letters of every script count, including those without case, except under `claude-upload`, which takes only a-z.",
  examples: {
    failing: [
      { files: skillFile("", "Ship it.", "Deploy_App") },
      { files: skillFile("", "Ship it.", "deploy--app") },
      { files: skillFile("", "Ship it.", "deploy-") },
      { files: skillFile("", "Ship it.", "a".repeat(65)) },
      { files: skillFile("", "Ship it.", "déployer"), options: { targets: ["claude-upload"] } },
    ],
    passing: [
      { files: skillFile("", "Ship it.", "deploy-app") },
      { files: skillFile("", "Ship it.", "2048") },
      { files: skillFile("", "Ship it.", "部署-app") },
      { files: skillFile("", "Ship it.", "a".repeat(64)) },
    ],
  },
  *checkFile(file, { targets }) {
    const { name } = file.data;
    if (!isSkill(file) || typeof name !== "string" || lacks(file, "name")) return;
    const fault = nameFault(name.trim());
    if (!fault) {
      const upload = HOSTS["claude-upload"];
      const stray = targets.has("claude-upload") && upload.refusedInName.characters.exec(name.trim());
      if (!stray) return;
      yield {
        at: valuePosition(file, "name"),
        message: `The name ${describeValue(name)} holds "${stray[0]}", and ${upload.name} takes only a-z, digits and hyphens.`,
        hint: "Rename the skill and its folder. The description may be in any script.",
      };
      return;
    }
    const tidied = name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-");
    yield {
      at: valuePosition(file, "name"),
      message: `The name ${describeValue(name)} ${fault}. A name is 1 to ${HOSTS.spec.characters.name} lower-case letters and digits, with single hyphens between them.`,
      hint:
        tidied && !nameFault(tidied)
          ? `Call the skill and its folder "${tidied}".`
          : "Rename the skill and its folder.",
    };
  },
};

export function nameFault(name: string): string | undefined {
  const stray = /[^\p{L}\p{M}\p{N}-]/u.exec(name)?.[0];
  if (stray) return `holds ${JSON.stringify(stray)}`;
  if (name !== name.toLowerCase()) return "has capital letters";
  if (/^-|-$/.test(name)) return "starts or ends with a hyphen";
  if (name.includes("--")) return "has two hyphens in a row";
  const { length } = [...name.normalize("NFC")];
  return length > HOSTS.spec.characters.name ? `has ${plural(length, "character")}` : undefined;
}
