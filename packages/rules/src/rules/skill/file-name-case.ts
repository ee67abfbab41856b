import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "skill/file-name-case",
  severity: "warning",
  summary: "A skill's file is called `SKILL.md`, in that letter case.",
  explanation: "Skillpress compiles any spelling, but hosts on Linux find only this one.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/skill.md", "name: deploy\ndescription: Ships a release.") }],
    passing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy\ndescription: Ships a release.") }],
  },
};
