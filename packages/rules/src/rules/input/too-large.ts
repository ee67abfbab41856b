import { LIMITS } from "@skillpress/compiler/repo";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/too-large",
  severity: "error",
  summary: "A Markdown file has at most 10 MB, 500,000 lines and 50,000 headings, and any other file at most 100 MB.",
  explanation:
    "A file of that size is nearly always a stray export or log. It is an error for a file that would be compiled, " +
    "and a warning for one that would only be copied. Split it, host it elsewhere, or name it under `exclude`.",
  examples: {
    failing: [{ files: skillFile(), onDisk: { "skills/deploy/log.md": { zeroBytes: LIMITS.markdownBytes + 1 } } }],
    passing: [
      {
        files: { ...skillFile(), "skillpress.yaml": "exclude: [log.md]\n" },
        onDisk: { "skills/deploy/log.md": { zeroBytes: LIMITS.markdownBytes + 1 } },
      },
    ],
  },
};
