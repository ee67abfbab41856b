import { baseName, childPath, folderOf, isCompanion, isFixture, withoutExtension } from "@skillpress/compiler/repo";
import { FILE_START } from "@skillpress/model/diagnostic";
import { INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const HEADER = "name: lint\ndescription: Lints. Use when asked to lint.";

export const rule: Rule = {
  id: "skill/misplaced-file",
  severity: "warning",
  summary: "A skill is a folder with a SKILL.md.",
  explanation:
    "No host lists a skill that is saved as `skills/NAME.md`, or in its folder under another name. A file is taken for " +
    "one if it has a skill's frontmatter, or lies directly in a host's folder such as `.claude/skills/`, and no skill cites it.",
  examples: {
    failing: [
      { files: { ...skillFile(), ...anyFile(".claude/skills/lint.md", HEADER) } },
      { files: { ...skillFile(), ...anyFile("skills/lint/lint.md", HEADER) } },
    ],
    passing: [
      { files: { ...skillFile(), ".claude/skills/README.md": "Our skills.\n", "skills/notes.md": "Notes.\n" } },
      { files: { ...skillFile("", "Read [the rules](../lint.md)."), ...anyFile("skills/lint.md", HEADER) } },
    ],
  },
  *checkFile({ path, place, role, data }, { graph, corpus }) {
    const [name, folder] = [baseName(path), folderOf(path)];
    const isFlat = baseName(folder) === "skills";
    if (!isFlat && baseName(folderOf(folder)) !== "skills") return;
    if (place.skill || (role && role !== "document") || isCompanion(path) || INSTRUCTION_FILES.includes(name)) return;
    if (isFixture(folder) || /^_|^index\.|template/i.test(name) || /(?:^|\/)(?:docs?|site|content)\//.test(path))
      return;
    const hasHeader = typeof data.description === "string" && (isFlat || typeof data.name === "string");
    const isForHost = isFlat && baseName(folderOf(folder)).startsWith(".");
    const isMisnamed = !isFlat && [baseName(folder), "skill", "skills"].includes(withoutExtension(name).toLowerCase());
    if (!isForHost && !(hasHeader && (isFlat ? "name" in data : isMisnamed || data.name === baseName(folder)))) return;
    const meant = childPath(isFlat ? withoutExtension(path) : folder, "SKILL.md");
    if (corpus.exists(meant) || [...graph.cited].some(([from, paths]) => from.place.skill && paths.has(path))) return;
    yield {
      at: FILE_START,
      message: "No host looks for a skill in this file, so none lists it.",
      hint: `Move it to ${meant}.`,
    };
  },
};
