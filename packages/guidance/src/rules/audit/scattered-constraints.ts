import type { Block } from "@skillpress/compiler/markdown";
import { plural } from "@skillpress/model/text";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";
import { isOrder, sentencesOf } from "../../audit/sentences.ts";

const ADVICE =
  /best practices|pitfalls|patterns|mistakes|troubleshooting|tips|examples?\b|don['’]?ts|最佳实践|陷阱|技巧|示例/i;
const LASTING = /^(?:never|always|绝不|永远不|始终|严禁|禁止|不得|切勿|必须)/i;
const HINT = {
  en: 'Gather those that always hold under "## Constraints (every turn)", above the flow.',
  zh: "把始终有效的要求集中到流程之前的“## 常驻约束（每轮生效）”章节。",
};

export const rule = auditRule({
  id: "audit/scattered-constraints",
  severity: "note",
  criterion: "layering",
  summary: "Standing constraints have a section of their own, apart from the flow.",
  explanation:
    'A rule that stands among the steps is read as part of one step, and forgotten after it. This reports a skill that gives orders, such as "Never …", and has no such section outside its steps. Advice under headings such as "Best practices" is left alone.',
  examples: {
    failing: [
      exampleSkill({ body: "## Notes\n\nNever deploy on a Friday. Always tag first." }),
      exampleSkill({ body: "## 说明\n\n禁止在周五发布。必须先打标签。" }),
      exampleSkill({ body: "## Step 1: Tag\n\n### Rules\n\nNo force.\n\n## Step 2: Push" }),
    ],
    passing: [
      exampleSkill({ body: "## Constraints\n\nNever deploy on a Friday. Always tag first." }),
      exampleSkill({ body: "Ship it." }),
    ],
  },
  *judge({ constraints, stepConstraints: [inStep], file, flow }) {
    if (constraints.length > 0) return;
    const orders = sentencesOf(withoutAdvice(file.blocks)).filter(isOrder);
    const lasting = orders.filter(({ text }) => LASTING.test(text));
    const first = lasting[0] ?? orders[0];
    const isInFlow = (line: number): boolean => flow !== undefined && flow.lines[0] <= line && line <= flow.lines[1];
    if (inStep) {
      const [title, step] = [excerpt(inStep.title), excerpt(inStep.within ?? "")];
      yield {
        at: inStep.lines[0],
        message: {
          en: `The only constraints, "${title}", lie inside "${step}".`,
          zh: `仅有的约束“${title}”位于步骤“${step}”之内。`,
        },
        hint: HINT,
      };
    } else if (first && (orders.length > 2 || lasting.length > 1 || lasting.some(({ line }) => isInFlow(line)))) {
      yield {
        at: first.line,
        message: {
          en: `The skill gives ${plural(orders.length, "order")}, such as "${excerpt(first.text)}", and has no section of constraints.`,
          zh: `技能中有 ${orders.length} 条硬性要求（如“${excerpt(first.text)}”），却没有独立的约束章节。`,
        },
        hint: HINT,
      };
    }
  },
});

function withoutAdvice(blocks: readonly Block[]): Block[] {
  let adviceDepth = Infinity;
  return blocks.filter((block) => {
    if (block.type === "heading" && block.depth <= adviceDepth)
      adviceDepth = block.depth > 1 && ADVICE.test(block.prose) ? block.depth : Infinity;
    return adviceDepth === Infinity;
  });
}
