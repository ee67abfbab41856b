import { skillFile } from "../../example-files.ts";
import { brokenLinks } from "../../links/broken-links.ts";
import type { Rule } from "../../rule.ts";

const FORMS = { "skills/deploy/forms.md": "Fill it in.\n" };

export const rule: Rule = {
  id: "link/wrong-case",
  severity: "warning",
  summary: "A link spells its path in the same letter case as the file.",
  explanation:
    "Such a link works on macOS and Windows, and breaks on Linux and GitHub. Case is checked exactly on every system.",
  examples: {
    failing: [
      { files: { ...skillFile("", "See [forms](FORMS.md)."), ...FORMS } },
      { files: { ...skillFile(), "README.md": "See [deploy](skills/deploy/skill.md).\n" } },
    ],
    passing: [{ files: { ...skillFile("", "See [forms](forms.md)."), ...FORMS } }],
  },
  checkFile: (file, repo) => brokenLinks(rule.id, file, repo),
};
