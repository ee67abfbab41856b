import { groupBy } from "@skillpress/model/collections";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { renameKey } from "../../skills/rename-key.ts";
import { isSkillOrCommand, keyPosition } from "../../skills/skill-fields.ts";
import { meantSkillKey, respeltKey, unreadKeys } from "../../skills/skill-keys.ts";

export const rule: Rule = {
  id: "skill/misspelt-key",
  severity: "warning",
  supersedes: ["include/unknown-key"],
  summary: "The keys of a skill or command are spelt as hosts spell them.",
  explanation:
    "A host ignores `allowedTools` or `allowed_tools` without a word. `--fix` renames a key that differs only in letter case and separators, unless the right key is there too. For a typing slip, the likely key is named and nothing is changed.",
  examples: {
    failing: [
      { files: skillFile("allowedTools: Read"), fixed: skillFile("allowed-tools: Read") },
      { files: skillFile('"when-to-use": Always. # Why not.'), fixed: skillFile('"when_to_use": Always. # Why not.') },
      {
        files: anyFile(".claude/commands/ship.md", "allowed_tools: Read"),
        fixed: anyFile(".claude/commands/ship.md", "allowed-tools: Read"),
      },
      { files: skillFile("user-invokable: false") },
    ],
    passing: [{ files: skillFile("allowed-tools: Read") }, { files: skillFile("description_zh: 部署\nmode: fast") }],
  },
  *checkFile(file, repo) {
    if (!isSkillOrCommand(file)) return;
    const keys = unreadKeys(file, repo);
    const spellings = groupBy(keys, respeltKey);
    for (const key of keys) {
      const meant = meantSkillKey(key, file);
      if (!meant) continue;
      // Renaming two spellings of one key would write that key twice.
      const isSure = respeltKey(key) === meant && spellings.get(meant)?.length === 1;
      yield {
        at: keyPosition(file, key),
        message: `Hosts ignore "${key}": the key is spelt "${meant}".`,
        hint: meant in file.data ? `Merge it into "${meant}".` : `Rename it to "${meant}".`,
        fix: isSure ? renameKey(file, key, meant) : undefined,
      };
    }
  },
};
