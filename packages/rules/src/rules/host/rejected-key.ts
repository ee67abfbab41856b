import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { listWords } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, keyPosition } from "../../skills/skill-fields.ts";
import { meantSkillKey } from "../../skills/skill-keys.ts";

const ALLOWED = Object.keys(HOSTS.spec.keys);

export const rule: Rule = {
  id: "host/rejected-key",
  severity: "error",
  targets: ["claude-upload"],
  summary: "A skill for claude.ai or the Skills API has only the specification's six keys.",
  explanation:
    "The upload fails on any other key, even one that Claude Code or Skillpress reads. Skillpress reads its own keys under `metadata` too. A key that `--allow-extra` names is left alone.",
  examples: {
    failing: [{ files: skillFile("version: 1.0.0") }, { files: skillFile("argument-hint: [env]") }],
    passing: [{ files: skillFile("metadata:\n  version: 1.0.0") }],
  },
  *checkFile(file, { allowExtra }) {
    for (const key of isSkill(file) ? Object.keys(file.data) : []) {
      if (ALLOWED.includes(key) || allowExtra.has(key)) continue;
      const meant = meantSkillKey(key, file);
      yield {
        at: keyPosition(file, key),
        message: `${HOSTS["claude-upload"].name} refuses a skill with the key "${key}". It takes only ${listWords(ALLOWED, "and")}.`,
        hint: hintFor(key, meant),
      };
    }
  },
};

function hintFor(key: string, meant: string | undefined): string {
  if (meant && ALLOWED.includes(meant)) return `Rename it to "${meant}".`;
  const readers = hostsWith("keys").filter((host) => key in HOSTS[host].keys);
  if (readers.length === 0) return "Move it under `metadata`, as a string, or remove it.";
  const names = listWords(
    readers.map((host) => HOSTS[host].name),
    "and",
  );
  return `Keep it for ${names}. \`skillpress generate --target claude-upload\` makes a zip without it.`;
}
