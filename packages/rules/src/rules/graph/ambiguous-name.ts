import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/ambiguous-name",
  severity: "error",
  summary: "A skill's name in an edge means one skill.",
  explanation:
    "A name is looked up in the source's own plugin first, then everywhere. When several skills still match, write " +
    "an id, a path or `plugin:skill`.",
  examples: {
    failing: [
      {
        files: {
          ...skillFile("requires: [lint]"),
          ...anyFile("api/skills/lint/SKILL.md", "name: lint\ndescription: Lints Go."),
          ...anyFile("web/skills/lint/SKILL.md", "name: lint\ndescription: Lints CSS."),
        },
      },
    ],
    passing: [
      {
        files: {
          ...skillFile("requires: [web/skills/lint/SKILL.md]"),
          ...anyFile("api/skills/lint/SKILL.md", "name: lint\ndescription: Lints Go."),
          ...anyFile("web/skills/lint/SKILL.md", "name: lint\ndescription: Lints CSS."),
        },
      },
    ],
  },
};
