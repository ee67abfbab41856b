import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import type { Repo } from "../../repo.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, isSkillOrCommand, keyPosition } from "../../skills/skill-fields.ts";
import { meantSkillKey, similarSkillKey, unreadKeys } from "../../skills/skill-keys.ts";

const CONVENTION_FROM = 3;

const usesOfKeys = oncePerObject((files: Repo["files"]) =>
  groupBy(
    [...files.values()].filter(isSkill).flatMap(({ data }) => Object.keys(data)),
    (key) => key,
  ),
);

function isConvention(key: string, { files }: Repo): boolean {
  return (usesOfKeys(files).get(key)?.length ?? 0) >= CONVENTION_FROM;
}

const AGENT_KEYS = HOSTS["claude-code"].agents.keys;

export const rule: Rule = {
  id: "skill/unknown-key",
  severity: "warning",
  summary: "Each key of a skill is one that something reads.",
  explanation:
    "Hosts ignore a key that they do not know. A key is left alone if any target, the frontmatter protocol or Skillpress defines it, if `--allow-extra` names it, or if the skill's own text names it in backticks. It is a warning where the author seems to expect an effect: the key is a sub-agent's, or a letter away from a skill's. Any other is a note, as is one that three skills or more have, except `tools`. Commands are checked under `claude-code`. Under `claude-upload`, `host/rejected-key` judges skills instead.",
  examples: {
    failing: [
      { files: skillFile("owner: platform") },
      { files: anyFile(".claude/commands/ship.md", "tools: Read"), options: { targets: ["claude-code"] } },
    ],
    passing: [
      { files: skillFile("metadata:\n  owner: platform") },
      { files: skillFile("argument-hint: [env]\nslug: deploy\nversion: 1.0.0\ntags: [ops]\nkind: method") },
      { files: skillFile("owner: platform"), options: { allowExtra: ["owner"] } },
    ],
  },
  *checkFile(file, repo) {
    const isJudged = isSkill(file)
      ? !repo.targets.has("claude-upload")
      : isSkillOrCommand(file) && repo.targets.has("claude-code");
    // The protocol closes the keys of a file that uses it, and has its own rule for them.
    const extensions = activeExtensions(file, repo);
    if (!isJudged || extensions.has("include") || extensions.has("lazyload")) return;
    for (const key of unreadKeys(file, repo)) {
      if (meantSkillKey(key, file)) continue;
      const similar = similarSkillKey(key, file);
      const isMistake = key === "tools" || ((similar || Object.hasOwn(AGENT_KEYS, key)) && !isConvention(key, repo));
      const otherwise = similar
        ? `Did you mean "${similar}"?`
        : `Move it under \`metadata\`, or allow it with --allow-extra ${key}.`;
      yield {
        at: keyPosition(file, key),
        severity: isMistake ? undefined : "note",
        message: `"${key}" is not a key that any known host reads in a ${file.role}.`,
        hint: key === "tools" ? 'Only sub-agents have "tools". Did you mean "allowed-tools"?' : otherwise,
      };
    }
  },
};
