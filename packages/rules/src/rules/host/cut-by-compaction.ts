import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { bodyTokensOver, describeLoss, lineAtToken } from "../../skills/skill-body.ts";
import { isSkillOrCommand } from "../../skills/skill-fields.ts";

const LIMIT = HOSTS["claude-code"].tokensAfterCompaction;

export const rule: Rule = {
  id: "host/cut-by-compaction",
  severity: "warning",
  targets: ["claude-code"],
  summary: `A skill or command fits into the ${formatNumber(LIMIT)} tokens that survive compaction.`,
  explanation:
    "When Claude Code compacts a conversation, it keeps only the start of each loaded skill. Tokens are counted with `o200k_base`, not Claude's tokenizer, so the place of the cut is an estimate.",
  examples: {
    failing: [{ files: skillFile("", `## Steps\n\n${"Ship it. ".repeat(1700)}\n\n## Rollback\n\nUndo it.`) }],
    passing: [{ files: skillFile() }],
  },
  *checkFile(file) {
    const tokens = isSkillOrCommand(file) && bodyTokensOver(file, LIMIT);
    if (!tokens) return;
    const line = lineAtToken(file, LIMIT);
    yield {
      at: { line, column: 1 },
      message: `The body has about ${formatNumber(tokens)} tokens, and after compaction ${HOSTS["claude-code"].name} keeps the first ${formatNumber(LIMIT)}. That loses ${describeLoss(file, line)}.`,
      hint: "Put what must last first, and move details to files that the body links to.",
    };
  },
};
