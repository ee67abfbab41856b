import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, isSkillOrCommand } from "../../skills/skill-fields.ts";
import { checkValueTypes } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "skill/invalid-value",
  severity: "error",
  summary: "The specification's keys have values of the right type.",
  explanation:
    "`name`, `description`, `license` and `compatibility` are text, `metadata` is a mapping, and `allowed-tools` is text or a list of strings. A host drops any other value, or the skill with it. Commands are checked under `claude-code`.",
  examples: {
    failing: [
      { files: skillFile("compatibility: [git, docker]") },
      { files: skillFile("metadata: none") },
      {
        files: anyFile(".claude/commands/ship.md", "allowed-tools: {Bash: true}"),
        options: { targets: ["claude-code"] },
      },
    ],
    passing: [{ files: skillFile("compatibility: Needs git and docker.\nallowed-tools: [Read, Grep]\nlicense:") }],
  },
  *checkFile(file, { targets }) {
    if (isSkill(file)) yield* checkValueTypes(file, HOSTS.spec.keys, HOSTS.spec.name);
    else if (isSkillOrCommand(file) && targets.has("claude-code"))
      yield* checkValueTypes(file, HOSTS.spec.keys, HOSTS["claude-code"].name);
  },
};
