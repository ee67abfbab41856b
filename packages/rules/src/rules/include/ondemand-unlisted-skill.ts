import { folderOf } from "@skillpress/compiler/repo";
import { anyFile } from "../../example-files.ts";
import { manifestFiles, TRIGGERS } from "../../protocol/header-examples.ts";
import { listedSkills } from "../../protocol/ondemand.ts";
import type { CheckedFile } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

const LISTED = manifestFiles(`name: deploy\n${TRIGGERS}`);
const UNDO = `name: undo\ndescription: Takes a release back.\n${TRIGGERS}`;

export const rule: Rule = {
  id: "include/ondemand-unlisted-skill",
  severity: "warning",
  summary: "A manifest has an entry for each skill in the folders beside it.",
  explanation:
    "Under the protocol, discovery does not enter a manifest's folder, so a skill there is found only through its entry. Drafts need none.",
  examples: {
    failing: [{ files: { ...LISTED, ...anyFile("skills/rare/undo/SKILL.md", UNDO) } }],
    passing: [{ files: LISTED }, { files: { ...LISTED, ...anyFile("skills/undo/SKILL.md", UNDO) } }],
  },
  *checkFile(file, repo) {
    const isBeside = (skill?: CheckedFile): boolean =>
      skill?.place.role === "skill" && skill !== file && folderOf(folderOf(skill.path)) === folderOf(file.path);
    const listed = new Set(listedSkills(file, repo).map(({ skill }) => skill));
    if (![...listed].some(isBeside)) return;
    for (const skill of repo.files.values()) {
      if (!isBeside(skill) || listed.has(skill)) continue;
      yield {
        at: file.frontmatter?.locateKey("ondemand") ?? file.header.at(),
        message: `\`ondemand\` has no entry for ${skill.path}, so a loader that follows the manifest never finds it.`,
        hint: "Add an entry with the skill's `name` and `triggers`, or mark the skill `draft: true`.",
      };
    }
  },
};
