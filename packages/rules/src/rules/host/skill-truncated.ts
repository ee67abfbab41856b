import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { describeLoss } from "../../skills/skill-body.ts";
import { isSkill } from "../../skills/skill-fields.ts";

const LIMIT = HOSTS.codex.plugin.skillBytes;
const PROJECT_FOLDERS = [HOSTS.codex.skillsFolder, `${HOSTS.codex.folder}/skills`, HOSTS["claude-code"].skillsFolder];
const LINE_FEED = 10;
const LONG_BODY = `## Steps\n\n${"Ship it. ".repeat(900)}\n\n## Rollback\n\nUndo it.`;

export const rule: Rule = {
  id: "host/skill-truncated",
  severity: "warning",
  targets: ["codex"],
  summary: `A plugin's SKILL.md is at most ${formatNumber(LIMIT)} bytes.`,
  explanation:
    "Codex cuts it there, frontmatter included, and the model never sees the rest. A project's own skills, under `.agents/skills`, `.codex/skills` or `.claude/skills`, are no plugin's and are left alone.",
  examples: {
    failing: [{ files: skillFile("", LONG_BODY) }, { files: skillFile("", "部".repeat(2700)) }],
    passing: [{ files: skillFile() }, { files: anyFile(".agents/skills/deploy/SKILL.md", "name: deploy", LONG_BODY) }],
  },
  *checkFile(file) {
    const { bytes, path } = file;
    if (!isSkill(file) || bytes.length <= LIMIT) return;
    if (PROJECT_FOLDERS.some((folder) => `/${path}`.includes(`/${folder}/`))) return;
    const line = bytes.subarray(0, LIMIT).filter((byte) => byte === LINE_FEED).length + 1;
    yield {
      at: { line, column: 1 },
      message: `The file has ${formatNumber(bytes.length)} bytes, and ${HOSTS.codex.name} cuts a plugin's SKILL.md at ${formatNumber(LIMIT)}. That loses ${describeLoss(file, line)}.`,
      hint: "Move details to files under references/, and link to them before the cut.",
    };
  },
};
