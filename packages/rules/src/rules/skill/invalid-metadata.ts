import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, keyPosition } from "../../skills/skill-fields.ts";
import { describeValue } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "skill/invalid-metadata",
  severity: "warning",
  severityUnder: { "claude-upload": "error" },
  targets: ["spec", "claude-upload"],
  summary: "Each value under `metadata` is a string.",
  explanation:
    "The specification makes `metadata` a mapping of strings to strings, so a host may refuse or flatten a list or mapping there. Numbers and booleans count as the text that was typed. ClawHub's `metadata.openclaw` is left alone, except under `claude-upload`.",
  examples: {
    failing: [
      { files: skillFile("metadata:\n  authors: [web, platform]") },
      { files: skillFile("metadata:\n  openclaw: {always: true}"), options: { targets: ["claude-upload"] } },
    ],
    passing: [
      { files: skillFile("metadata:\n  authors: web, platform\n  version: 1.10") },
      { files: skillFile("metadata:\n  openclaw: {always: true}") },
    ],
  },
  *checkFile(file, { targets }) {
    const { metadata } = file.data;
    if (!isSkill(file) || !isRecord(metadata)) return;
    for (const [key, value] of Object.entries(metadata)) {
      if (value === null || typeof value !== "object") continue;
      if (key === HOSTS.clawhub.metadata.key && !targets.has("claude-upload")) continue;
      yield {
        at: keyPosition(file, "metadata", key),
        message: `"metadata.${key}" is ${describeValue(value)}, but ${HOSTS.spec.name} allows only strings there.`,
        hint: Array.isArray(value)
          ? "Write the items as one string, with commas between them."
          : "Give each part a key of its own under `metadata`.",
      };
    }
  },
};
