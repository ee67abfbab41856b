import { countTokens } from "@skillpress/model/tokens";
import fc from "fast-check";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { projectFile } from "./support/project-file.ts";

const word = fc.oneof(
  fc.constantFrom(
    "Never",
    "you must",
    "deploy",
    "the",
    "build.",
    "e.g.",
    "(an aside)",
    "`a. b`",
    "`",
    "(",
    '"',
    "and",
    "flags,",
  ),
  fc.constantFrom(
    "禁止修改。",
    "测试、",
    "Никогда не",
    "🧑‍🔬",
    "/usr/bin",
    "<|endoftext|>",
    "steps:",
    ";",
    "—",
    "x".repeat(90),
  ),
  fc.string({ unit: "grapheme", maxLength: 6 }),
);
const line = fc.array(word, { minLength: 1, maxLength: 40, size: "max" }).map((words) => words.join(" "));
const lines = fc.array(line, { minLength: 1, maxLength: 5 });
const block = fc.oneof(
  line,
  line.map((text) => `## ${text}`),
  line.map((text) => `### Step 1: ${text}`),
  line.map((text) => `> ${text}`),
  lines.map((texts) => `Never:\n\n${texts.map((text) => `- ${text}`).join("\n")}`),
  lines.map((texts) => `## Steps\n\n${texts.map((text) => `1. ${text}`).join("\n")}`),
  lines.map((texts) => `| a | b |\n|-|-|\n${texts.map((text) => `| ${text} | c |`).join("\n")}`),
  lines.map((texts) => `\`\`\`js\n${texts.join("\n")}\n\`\`\``),
  line.map((text) => `~~~\n${text}`),
);
const header = fc.record(
  { kind: fc.constantFrom("method", "rule", "pattern"), title: line, description: line, claim: line, steps: lines },
  { requiredKeys: [] },
);
const ceilings = fc.record({ summary: fc.integer({ min: 10, max: 60 }), core: fc.integer({ min: 40, max: 300 }) });

const endsOutsideFence = (text) =>
  unified().use(remarkParse).parse(`${text}\n# End\n`).children.at(-1).type === "heading";

test("counts are exact, ceilings hold and no fence stays open, whatever the text and the ceilings", async () => {
  const property = fc.asyncProperty(
    header,
    fc.array(block, { maxLength: 10 }),
    ceilings,
    async (data, blocks, limits) => {
      const file = `---\n${JSON.stringify({ version: "1.0.0", ...data })}\n---\n\n${blocks.join("\n\n")}\n`;
      for (const { text, tokens, description } of await projectFile(file, "document", limits)) {
        for (const level of ["summary", "core", "full"]) expect(tokens[level]).toBe(countTokens(text[level]));
        expect(tokens.summary).toBeLessThanOrEqual(limits.summary);
        expect(tokens.core).toBeLessThanOrEqual(limits.core);
        expect(text.summary).toMatch(/^[^\n]+\n$/);
        expect(description).toMatch(/^[^\n]+$/);
        expect(text.core === text.full).toBe(tokens.full <= limits.core);
        expect([text.core, text.full].map(endsOutsideFence)).toEqual([true, true]);
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 150 });
}, 60_000);
