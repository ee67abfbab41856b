import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/nested-fence",
  severity: "warning",
  summary: "A fence that holds another fence is longer than it.",
  explanation:
    "Otherwise the inner fence's end closes the outer one, and the outer one's end opens a new block that swallows " +
    "the sections after it. Skillpress still reads the markers that cards name, but other tools show those sections " +
    "as code.",
  examples: {
    failing: [
      {
        files: anyFile(
          "references/docs.md",
          "subject: Writing docs.\nindex:\n  - {anchor: samples, what: Code samples.}\n  - {anchor: tables, what: Tables.}",
          "## Samples\n[ref: #samples]\n\n```markdown\n```sh\nmake\n```\n```\n\n## Tables\n[ref: #tables]\n\nKeep them narrow.",
        ),
      },
    ],
    passing: [
      {
        files: anyFile(
          "references/docs.md",
          "subject: Writing docs.\nindex:\n  - {anchor: samples, what: Code samples.}\n  - {anchor: tables, what: Tables.}",
          "## Samples\n[ref: #samples]\n\n````markdown\n```sh\nmake\n```\n````\n\n## Tables\n[ref: #tables]\n\nKeep them narrow.",
        ),
      },
    ],
  },
};
