import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, isSkillOrCommand } from "../../skills/skill-fields.ts";
import { checkValueTypes } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "host/invalid-value",
  severity: "error",
  targets: ["claude-code", "clawhub"],
  summary: "A host's own keys have values that it accepts.",
  explanation:
    "A host drops a value of the wrong type, or the skill with it. This covers Claude Code's keys in skills and commands, and ClawHub's under `metadata.openclaw`. A boolean may also be yes, no, on, off, 1 or 0. An empty value counts as absent.",
  examples: {
    failing: [
      { files: skillFile("hooks: []") },
      { files: skillFile("effort: hihg") },
      { files: anyFile(".claude/commands/ship.md", "user-invocable: maybe") },
      { files: skillFile("metadata:\n  openclaw:\n    requires: {bins: git}"), options: { targets: ["clawhub"] } },
      { files: skillFile("metadata:\n  openclaw: yes"), options: { targets: ["clawhub"] } },
    ],
    passing: [
      { files: skillFile("effort: high\nuser-invocable: no\nbackground: 1\nargument-hint: [env]\npaths: [src/**]") },
      {
        files: skillFile("hooks: []\nmetadata:\n  openclaw:\n    requires: {bins: [git]}"),
        options: { targets: ["clawhub"] },
      },
    ],
  },
  *checkFile(file, { targets }) {
    if (targets.has("claude-code") && isSkillOrCommand(file))
      yield* checkValueTypes(file, HOSTS["claude-code"].keys, HOSTS["claude-code"].name);
    if (!targets.has("clawhub") || !isSkill(file)) return;
    const { name, metadata } = HOSTS.clawhub;
    yield* checkValueTypes(file, { [metadata.key]: "mapping" }, name, ["metadata"]);
    yield* checkValueTypes(file, metadata.keys, name, ["metadata", metadata.key]);
    yield* checkValueTypes(file, metadata.requires, name, ["metadata", metadata.key, "requires"]);
  },
};
