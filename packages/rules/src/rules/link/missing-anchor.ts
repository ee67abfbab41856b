import { skillFile } from "../../example-files.ts";
import { brokenLinks } from "../../links/broken-links.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "link/missing-anchor",
  severity: "warning",
  summary: "The `#anchor` of a link names a heading or marker in its file.",
  explanation:
    "Renaming a heading breaks every link to it. Headings are matched by GitHub's slugs; `[ref: #name]` markers, " +
    "`{#name}` and HTML ids count too. `#top` and line anchors such as `#L10` are left alone.",
  examples: {
    failing: [
      { files: skillFile("", "See [below](#rollbacks).\n\n## Rollback\n\nRevert the tag.") },
      { files: { ...skillFile(), "README.md": "See [how to undo](skills/deploy/SKILL.md#rollback).\n" } },
    ],
    passing: [
      { files: skillFile("", "See [below](#rollback).\n\n## Rollback\n\nRevert the tag.") },
      {
        files: {
          ...skillFile(),
          "README.md": "# Set up\n\n[Here](#set-up), [up](#top), [a line](skills/deploy/SKILL.md#L2)\n",
        },
      },
    ],
  },
  checkFile: (file, repo) => brokenLinks(rule.id, file, repo),
};
