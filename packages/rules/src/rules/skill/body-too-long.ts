import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, listWords, plural } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { bodyRange, bodyTokensOver, isWellOver } from "../../skills/skill-body.ts";
import { isSkill } from "../../skills/skill-fields.ts";

const ADVISED = HOSTS.spec.advisedBody;

export const rule: Rule = {
  id: "skill/body-too-long",
  severity: "warning",
  targets: ["spec", "claude-upload"],
  summary: `A skill's body stays within ${ADVISED.lines} lines and ${formatNumber(ADVISED.tokens)} tokens.`,
  explanation:
    "This is the specification's advice: the whole body is loaded whenever the skill is used, whereas a file that it links to is read only when needed. Up to a tenth over, it is a note. Tokens are counted with `o200k_base`.",
  examples: {
    failing: [{ files: skillFile("", "Go.\n".repeat(501)) }, { files: skillFile("", "Ship it. ".repeat(1700)) }],
    passing: [{ files: skillFile() }, { files: skillFile("", "Go.\n".repeat(500)) }],
  },
  *checkFile(file) {
    if (!isSkill(file)) return;
    const [first, last] = bodyRange(file);
    const [lines, tokens] = [last - first + 1, bodyTokensOver(file, ADVISED.tokens)];
    const found = [
      ...(lines > ADVISED.lines ? [plural(lines, "line")] : []),
      ...(tokens ? [plural(tokens, "token")] : []),
    ];
    if (found.length === 0) return;
    yield {
      at: { line: first, column: 1 },
      severity: isWellOver(lines, ADVISED.lines) || isWellOver(tokens, ADVISED.tokens) ? undefined : "note",
      message: `The body has ${listWords(found, "and")}; the advice is to stay within ${ADVISED.lines} lines and ${formatNumber(ADVISED.tokens)} tokens.`,
      hint: "Move details to files under references/, and link to them. The advice is the Agent Skills specification's.",
    };
  },
};
