import { skillFile } from "../../example-files.ts";
import { brokenLinks } from "../../links/broken-links.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "link/missing-file",
  severity: "warning",
  summary: "A link, or a backticked path into a skill's own folders, leads to a file.",
  explanation:
    "An agent that follows a dead link carries on without what it was meant to read. In Markdown that is not " +
    "shipped, such as the repo's README, it is a note. Code blocks, placeholders such as `{name}.md`, URLs, GitHub's pages such as `../../pull/205` and paths in the user's project are left alone.",
  examples: {
    failing: [
      { files: skillFile("", "Follow [the checklist](references/checklist.md).") },
      { files: skillFile("", "Read `references/checklist.md` first.") },
      { files: skillFile("", "Follow [the policy](../../security/policy.md).") },
      { files: { ...skillFile(), "README.md": "See [the guide](docs/guide.md).\n" } },
      { files: { ...skillFile(), "skills/deploy/README.md": "Read `references/checklist.md` first.\n" } },
    ],
    passing: [
      {
        files: {
          ...skillFile("", "Follow [the checklist](references/checklist.md)."),
          "skills/deploy/references/checklist.md": "Tag it.\n",
        },
      },
      {
        files: {
          ...skillFile(),
          "README.md": "[Bugs](../../issues), [a page]({name}.md), `src/app.ts`\n\n```\n[a](gone.md)\n```\n",
        },
      },
      { files: { ...skillFile(), "docs/index.md": "[One](./guide), [two](guide.html)\n", "docs/guide.md": "Text.\n" } },
      {
        files: skillFile(
          "",
          "Since [205](../../pull/205); see [v1](../../releases/tag/v1.0) and [bugs](../../issues).",
        ),
      },
      { files: { ...skillFile(), "templates/plan.md": "See [the spec](./spec.md).\n" } },
      {
        files: {
          ...skillFile(),
          "skills/deploy/README.md": "It loads the guide's `references/a.md`.\n",
          "guide/references/a.md": "A.\n",
        },
      },
      { files: { ...skillFile(), "skills/deploy/CHANGELOG.md": "Removed `references/old.md`.\n" } },
    ],
  },
  checkFile: (file, repo) => brokenLinks(rule.id, file, repo),
};
