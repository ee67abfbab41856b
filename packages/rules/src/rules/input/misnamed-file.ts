import type { Rule } from "../../rule.ts";

const SKILL = "---\nname: deploy\ndescription: Ships a release.\n---\n";

export const rule: Rule = {
  id: "input/misnamed-file",
  severity: "warning",
  summary: "A skill or the configuration has its exact file name.",
  explanation:
    "Some editors save `SKILL.md` as `SKILL.md.txt`, and the system hides the last extension. Nothing reads such a " +
    "file, nor a `Skillpress.yaml` or `.skillpress.yaml`.",
  examples: {
    failing: [{ files: { "skills/deploy/SKILL.md": SKILL, "Skillpress.yaml": "name: ops\n" } }],
    passing: [{ files: { "skills/deploy/SKILL.md": SKILL, "skillpress.yaml": "name: ops\n" } }],
  },
};
