import { createProcessor, parseFile, TREE_READERS } from "@skillpress/compiler/markdown";
import { PLATFORM_RULES, READING_RULES } from "@skillpress/guidance/audit/borrowed";
import { breakDown } from "@skillpress/guidance/audit/breakdown";
import { findConstraints } from "@skillpress/guidance/audit/constraints";
import { findFlow } from "@skillpress/guidance/audit/flow";
import { FileReport } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import { countTokens } from "@skillpress/model/tokens";
import { RULES } from "@skillpress/rules/registry";
import fc from "fast-check";
import { expect, it } from "vitest";

const processor = await createProcessor("native", TREE_READERS);
const parse = (text) => parseFile(processor, new Lines(text), undefined, new FileReport("SKILL.md"));

it.for([
  ["## Constraints\n\nBe brief.", [false]],
  ["## 3. Hard Rules\n\nThese hold on every turn.", [true]],
  ["## 一、常驻约束\n\n简洁。", [true]],
  ["## 持续性规则\n\n简洁。", [true]],
  ["## 注意事项\n\n- 不要删除文件", [false]],
  ["## 注意事项\n\n- 支持多种格式", []],
  ["## Foreign key constraints\n\nThey link tables.", []],
  ["## Core Principles\n\nMotion has a purpose.", []],
  ["## Best practices\n\n### Don'ts\n\n- Don't skip tests", []],
  ["```\n## Constraints\n```", []],
])("constraints, and whether they are marked, in %j", async ([body, marked]) => {
  const { blocks } = await parse(`# Title\n\n${body}\n`);
  expect(findConstraints(blocks).map((section) => section.marked)).toEqual(marked);
});

it.for([
  ["## Step 1: A\n## Step 2: B\n## Step 2b: C\n## Step 3: D", 3],
  ["## 第一步\n## 第二步\n## 第三步", 3],
  ["## A\n### Step 1\n### Step 2\n## B\n### Step 1\n### Step 2\n### Step 3", 2],
  ["## Workflow\n\n1. A\n\n```\nx\n```\n\n2. B\n   1. inner\n   2. inner", 2],
  ["## Workflow\n\n**Step 1:** A\n\nMore.\n\n**Step 2:** B", 2],
  ["## 工作流程\n### 1. 分析\n### 2. 生成", 2],
  ["## The Task Loop\n### 1. Send\n### 2. Review", 2],
  ["## The event loop\n\n1. Timers\n2. Polling", undefined],
  ["## Drafting\n\n1. Input: a. Output: b.\n2. Input: b. Output: c.", 2],
  ["## 做法\n\n| 步骤 | 输入 | 输出 |\n|-|-|-|\n| 甲 | a | b |\n| 乙 | b | c |", 2],
  ["## Example\n### Step 1\n### Step 2", undefined],
  ["## How it works\n\n1. Reads the file\n2. Writes the report", undefined],
  ["## 1. Colours\n## 2. Fonts", undefined],
])("the number of steps in %j", async ([body, steps]) => {
  expect(findFlow((await parse(`# Title\n\n${body}\n`)).blocks)?.steps.length).toBe(steps);
});

it("the main parts of a breakdown cover every line and token once", async () => {
  const block = fc.constantFrom(
    "# A",
    "## B",
    "### C",
    "##### D",
    "Text, 文字.",
    "- item",
    "```\n# code\n```",
    "E\n---",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(block, { minLength: 1, maxLength: 25 }), async (blocks) => {
      const file = await parse(`${blocks.join("\n\n")}\n`);
      const parts = breakDown(file, []).filter(({ level }) => level === 0);
      expect(parts.map(({ lines }) => lines[0])).toEqual([1, ...parts.slice(0, -1).map(({ lines }) => lines[1] + 1)]);
      expect(parts.at(-1).lines[1]).toBe(file.lines.count);
      expect(parts.reduce((total, { tokens }) => total + tokens, 0)).toBe(countTokens(file.lines.text));
    }),
    { seed: 7 },
  );
});

it("passes on only rules that exist, and every host rule that concerns one skill", () => {
  const [ids, borrowed] = [RULES.map(({ id }) => id), Object.keys({ ...READING_RULES, ...PLATFORM_RULES })];
  expect(borrowed.filter((id) => !ids.includes(id))).toEqual([]);
  expect(ids.filter((id) => id.startsWith("host/") && !borrowed.includes(id))).toEqual([
    "host/agents-md-too-long",
    "host/invalid-toml",
    "host/listing-over-budget",
  ]);
});
