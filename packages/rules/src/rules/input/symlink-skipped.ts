import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/symlink-skipped",
  severity: "warning",
  summary: "A symlink leads to a file or folder that the build may read.",
  explanation:
    "A link that points at nothing, leads round in a loop, leaves the root or leads to an ignored file is skipped, " +
    "so what it stood for is missing from the pack. Other links are followed.",
  examples: {
    failing: [
      { files: skillFile(), onDisk: { "skills/deploy/run.sh": { linkTo: "../../scripts/run.sh" } } },
      { files: skillFile(), onDisk: { "skills/deploy/again": { linkTo: ".." } } },
    ],
    passing: [
      {
        files: { ...skillFile(), "scripts/run.sh": "make release\n" },
        onDisk: { "skills/deploy/run.sh": { linkTo: "../../scripts/run.sh" } },
      },
    ],
  },
};
