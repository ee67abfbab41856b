import { formatNumber } from "@skillpress/model/text";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill, fillerLine } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";
import { AUDIT_LIMITS } from "../../audit/limits.ts";

const { beginBy, endBy } = AUDIT_LIMITS.constraints;

export const rule = auditRule({
  id: "audit/late-constraints",
  severity: "note",
  criterion: "budget",
  summary: `The constraints begin in the first ${formatNumber(beginBy)} tokens and end by ${formatNumber(endBy)}.`,
  explanation: "A host that shortens a skill keeps its start. Tokens are counted from the top of the file.",
  examples: {
    failing: [
      exampleSkill({ body: `${fillerLine(2000)}\n\n## Constraints\n\nTag first.` }),
      exampleSkill({ body: `## Constraints\n\n${fillerLine(3000)}` }),
    ],
    passing: [exampleSkill({ body: `## Constraints\n\nTag first.\n\n## Notes\n\n${fillerLine(3000)}` })],
  },
  *judge({ sections }) {
    const constraints = sections.filter(({ kind }) => kind === "constraints");
    const [first] = constraints;
    const begins = first !== undefined && first.offset >= beginBy;
    const late = begins ? first : constraints.find(({ offset, tokens }) => offset + tokens > endBy);
    if (!late) return;
    const title = excerpt(late.title);
    const [found, limit] = (begins ? [late.offset + 1, beginBy] : [late.offset + late.tokens, endBy]).map(formatNumber);
    yield {
      at: late.lines[0],
      message: {
        en: `"${title}" ${begins ? "begins" : "ends"} at token ${found}; constraints should ${begins ? "begin" : "end"} by ${limit}.`,
        zh: `“${title}”${begins ? "开始" : "结束"}于第 ${found} 个 token，应在 ${limit} 以内。`,
      },
      hint: {
        en: "Move the constraints to just under the title, and keep them short.",
        zh: "把约束移到标题之后，并保持简短。",
      },
    };
  },
});
