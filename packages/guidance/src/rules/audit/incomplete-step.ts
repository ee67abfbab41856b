import { listWords } from "@skillpress/model/text";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";

import { gapsIn } from "../../audit/step-parts.ts";

/** 1, 2, 3, 5 as "1-3" and "5". */
function ranges(numbers: readonly number[]): string[] {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
}

export const rule = auditRule({
  id: "audit/incomplete-step",
  severity: "note",
  criterion: "convergence",
  summary: "Each step states its input, its output and a fallback.",
  explanation:
    'Otherwise a model guesses when to start, when it is done, and what to do on failure. Labels such as "Input:", columns of a table and plain wording such as "if it fails" count. A flow gets one finding, which names its steps.',
  examples: {
    failing: [
      exampleSkill({ body: "## Workflow\n\n1. Tag.\n2. Push." }),
      exampleSkill({ body: "## 流程\n\n1. 打标签。输入：版本号。输出：标签。\n2. 推送。" }),
    ],
    passing: [
      exampleSkill({
        body: "## Workflow\n\n1. Tag. Input: a version. Output: a tag. Fallback: ask.\n2. Push. Input: the tag. Output: a URL. If it fails, stop.",
      }),
      exampleSkill({
        body: "## 流程\n\n| 步骤 | 输入 | 输出 | 兜底 |\n|---|---|---|---|\n| 打标签 | 版本号 | 标签 | 询问 |\n| 推送 | 标签 | 链接 | 停止 |",
      }),
    ],
  },
  *judge({ file, flow }) {
    const gaps = flow ? gapsIn(flow, file.lines) : [];
    const [first] = gaps;
    if (!first) return;
    const en = gaps.map(
      ({ parts, numbers }) =>
        `${numbers.length > 1 ? "steps" : "step"} ${ranges(numbers).join(", ")} ${numbers.length > 1 ? "do" : "does"} not spell out ${listWords(
          parts.map((part) => part.en),
          "or",
        )}`,
    );
    const zh = gaps.map(
      ({ parts, numbers }) => `第 ${ranges(numbers).join("、")} 步未写明${parts.map((part) => part.zh).join("、")}`,
    );
    yield {
      at: first.line,
      message: { en: `In the flow, ${en.join("; ")}.`, zh: `流程中，${zh.join("；")}。` },
      hint: {
        en: 'Give each step "Input:", "Output:" and "Fallback:".',
        zh: "为每一步写上“输入：”“输出：”和“兜底：”。",
      },
    };
  },
});
