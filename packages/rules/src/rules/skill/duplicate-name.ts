import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "skill/duplicate-name",
  severity: "warning",
  summary: "Different skills have different names.",
  explanation:
    "A host that has both may show only one. Both are compiled, under different ids. Identical copies of a skill " +
    "are one atom, and are left alone. So are its variants for different hosts, as in `.claude/skills` and `.agents/skills`.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile("api/skills/lint/SKILL.md", "name: lint\ndescription: Lints Go."),
          ...anyFile("web/skills/lint/SKILL.md", "name: lint\ndescription: Lints CSS."),
        },
      },
    ],
    passing: [
      {
        files: {
          ...anyFile("api/skills/lint/SKILL.md", "name: lint\ndescription: Lints Go."),
          ...anyFile("web/skills/lint-css/SKILL.md", "name: lint-css\ndescription: Lints CSS."),
        },
      },
      {
        files: Object.assign(
          {},
          ...["skills", ".claude/skills", ".agents/skills", ".kiro/skills", "for-codex/skills"].map((folder) =>
            anyFile(`${folder}/lint/SKILL.md`, "name: lint\ndescription: Lints Go.", `Installed in ${folder}.`),
          ),
        ),
      },
    ],
  },
};
