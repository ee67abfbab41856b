import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { manifestFiles, TRIGGERS } from "../../protocol/header-examples.ts";
import { listedSkills, skillsByFoldedName } from "../../protocol/ondemand.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "include/ondemand-missing-skill",
  severity: "error",
  summary: "Each `ondemand` entry names a skill of the repo.",
  explanation:
    "When the entry fires, there is no file to load. A draft counts as missing, unless the entry has `draft: true` too.",
  examples: {
    failing: [
      { files: manifestFiles(`name: deplyo\n${TRIGGERS}`) },
      { files: manifestFiles(`name: deploy\n${TRIGGERS}`, `${TRIGGERS}\ndraft: true`) },
    ],
    passing: [
      { files: manifestFiles(`name: deploy\n${TRIGGERS}`) },
      { files: manifestFiles(`name: rollback\n${TRIGGERS}\ndraft: true`) },
    ],
  },
  *checkFile(file, repo) {
    const missing = listedSkills(file, repo).filter(({ skill }) => !skill);
    for (const { entry, name } of missing) {
      yield {
        at: entry.at("name"),
        message: `\`ondemand\` names "${name}", but the repo has no such skill, or only a draft.`,
        hint:
          didYouMean(name, shortlist(name, skillsByFoldedName(repo))) ??
          "Remove the entry, or add the skill in a folder beside this file.",
      };
    }
  },
};
