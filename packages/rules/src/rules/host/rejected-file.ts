import { FILE_START } from "@skillpress/model/diagnostic";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { filesBySkill, rejectedFiles } from "../../skills/bundle-limits.ts";

const MANIFEST = '{"name": "deploy"}';

export const rule: Rule = {
  id: "host/rejected-file",
  severity: "error",
  targets: ["claude-upload"],
  summary: "A skill for claude.ai holds no plugin manifest and no second SKILL.md.",
  explanation: "The upload fails on either. A skill inside another gets a zip of its own, so it does not count.",
  examples: {
    failing: [{ files: { ...skillFile(), "skills/deploy/.claude-plugin/plugin.json": MANIFEST } }],
    passing: [{ files: { ...skillFile(), ".claude-plugin/plugin.json": MANIFEST } }],
  },
  *checkRepo({ corpus }) {
    for (const [file, files] of filesBySkill(corpus)) {
      for (const fault of rejectedFiles(files)) yield { ...fault, file, at: FILE_START };
    }
  },
};
