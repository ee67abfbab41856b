import { manifestFiles, TRIGGERS } from "../../protocol/header-examples.ts";
import { conditionsOf, firstFew, listedSkills } from "../../protocol/ondemand.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "include/ondemand-omits-trigger",
  severity: "note",
  summary: "An `ondemand` entry has every condition of its skill.",
  explanation:
    "A phrase or probe that only the skill's own header has never fires, because loaders read the entry. This is a note, since a manifest may leave some out to stay short.",
  examples: {
    failing: [{ files: manifestFiles("name: deploy\ntriggers:\n  request: deploy") }],
    passing: [{ files: manifestFiles(`name: deploy\n${TRIGGERS}`, `${TRIGGERS}\n  reason: Releases are risky.`) }],
  },
  *checkFile(file, repo) {
    for (const { entry, name, skill } of listedSkills(file, repo)) {
      const copy = conditionsOf(entry);
      if (!skill || !copy) continue;
      const omitted = [...(conditionsOf(skill.header)?.all ?? [])].filter((label) => !copy.all.has(label));
      if (omitted.length === 0) continue;
      yield {
        at: entry.at("triggers"),
        message: `The entry for "${name}" leaves out ${firstFew(omitted)}, which the skill's own triggers have.`,
        hint: `Copy the triggers from ${skill.path}, unless the entry is meant to be shorter.`,
        related: [{ file: skill.path, ...skill.header.at("triggers"), message: "The skill's own triggers." }],
      };
    }
  },
};
