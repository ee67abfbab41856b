import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/unresolved-path",
  severity: "error",
  summary: "An edge to `path#anchor` leads to a compiled file and an anchor in it.",
  explanation:
    "Otherwise the edge is lost. A path with no anchor is only a warning, since the key may be another tool's, such " +
    "as a list of scripts.",
  examples: {
    failing: [
      {
        files: {
          ...skillFile('requires: ["steps.md#undo"]'),
          "skills/deploy/steps.md": "# Steps\n\n## Rollback\n\nRevert the tag.\n",
        },
      },
    ],
    passing: [
      {
        files: {
          ...skillFile('requires: ["steps.md#rollback"]'),
          "skills/deploy/steps.md": "# Steps\n\n## Rollback\n\nRevert the tag.\n",
        },
      },
    ],
  },
};
