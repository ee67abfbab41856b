import { textOf } from "@skillpress/compiler/markdown";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, valuePosition } from "../../skills/skill-fields.ts";

const { name: HOST, refusedInName } = HOSTS["claude-upload"];

export const rule: Rule = {
  id: "host/reserved-name",
  severity: "error",
  targets: ["claude-upload"],
  summary: `The name of a skill for claude.ai or the Skills API does not hold "${refusedInName.words.join('" or "')}".`,
  explanation: "The upload fails on either word. The description may use them.",
  examples: {
    failing: [
      { files: skillFile("", "Ship it.", "claude-notes") },
      { files: skillFile("", "Ship it.", "ask-anthropic") },
    ],
    passing: [{ files: skillFile("", "Ask Claude to ship it.", "agent-notes") }],
  },
  *checkFile(file) {
    const name = isSkill(file) ? textOf(file.data.name)?.toLowerCase() : undefined;
    const word = refusedInName.words.find((reserved) => name?.includes(reserved));
    if (!word) return;
    yield {
      at: valuePosition(file, "name"),
      message: `The name holds "${word}", which ${HOST} reserves.`,
      hint: "Rename the skill and its folder, or upload what `skillpress generate --target claude-upload` writes.",
    };
  },
};
