import { anyFile, skillFile } from "../../example-files.ts";
import { CLAUDE_CODE } from "../../hosts/claude-code.ts";
import { CLAWHUB } from "../../hosts/clawhub.ts";
import { isSkill, isSkillOrCommand } from "../../hosts/skill-fields.ts";
import { checkValueTypes } from "../../hosts/value-types.ts";
import type { Rule } from "../../rule.ts";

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
      yield* checkValueTypes(file, CLAUDE_CODE.keys, CLAUDE_CODE.name);
    if (!targets.has("clawhub") || !isSkill(file)) return;
    const { name, metadataKey, metadata, requires } = CLAWHUB;
    yield* checkValueTypes(file, { [metadataKey]: "mapping" }, name, ["metadata"]);
    yield* checkValueTypes(file, metadata, name, ["metadata", metadataKey]);
    yield* checkValueTypes(file, requires, name, ["metadata", metadataKey, "requires"]);
  },
};
