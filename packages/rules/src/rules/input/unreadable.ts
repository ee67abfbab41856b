import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/unreadable",
  severity: "error",
  summary: "Each file and folder of the pack can be read.",
  explanation:
    "What the system refuses to read is left out. That is an error for a file that would be compiled, and a warning " +
    "for a folder or a file that would only be copied. What `.gitignore` names is never opened.",
  examples: {
    failing: [{ files: skillFile(), onDisk: { "skills/lint/SKILL.md": "unreadable" } }],
    passing: [
      { files: { ...skillFile(), ".gitignore": "skills/lint/\n" }, onDisk: { "skills/lint/SKILL.md": "unreadable" } },
    ],
  },
};
