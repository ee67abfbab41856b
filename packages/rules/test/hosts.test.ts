import { check } from "@skillpress/rules/check";
import { anyFile, skillFile } from "@skillpress/rules/example-files";
import fc from "fast-check";
import { expect, it } from "vitest";

const find = async (id, target, files) =>
  (await check({ files, targets: [target], rules: [id] })).diagnostics.filter(({ rule }) => rule === id);
const LONG = `## Steps\n\n${"Ship it. ".repeat(1700)}\n\n## Rollback\n\n### By hand\n\nUndo it.\n\n## Notes\n\nNone.`;

it.each([
  ["host/skill-truncated", "codex"],
  ["host/cut-by-compaction", "claude-code"],
])("%s names the line of the cut and the sections after it", async (id, target) => {
  expect(await find(id, target, skillFile("", LONG))).toMatchObject([
    { line: 8, message: expect.stringContaining('the end of "Steps", and all of "Rollback" and "Notes".') },
  ]);
});

it("reports only the AGENTS.md that crosses the limit, at the line where reading stops", async () => {
  const files = {
    ...skillFile(),
    "AGENTS.md": "x".repeat(32760),
    "a/AGENTS.md": "one\ntwo\nsix\n",
    "a/b/AGENTS.md": "x",
  };
  expect(await find("host/agents-md-too-long", "codex", files)).toMatchObject([
    { file: "a/AGENTS.md", line: 3, message: expect.stringContaining("With AGENTS.md, this file makes 32,772 bytes") },
  ]);
});

it("tells a price from an argument in a skill that takes one", async () => {
  const files = skillFile("argument-hint: [env]", "Ship to $0.\nIt costs $0.01,\nor $1,500 a year.");
  expect(await find("host/accidental-argument", "claude-code", files)).toMatchObject([
    { line: 8, column: 10, related: [{ line: 9, message: 'Also "$1,500".' }] },
  ]);
});

it("counts a description in characters, whatever their script", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom("a", "é", "好", "🚀"),
    fc.integer({ min: 1022, max: 1027 }),
    async (character, length) => {
      const files = anyFile("skills/a/SKILL.md", `name: a\ndescription: >\n  ${character.repeat(length - 2)}\n  z`);
      expect(await find("skill/description-too-long", "spec", files)).toHaveLength(length > 1024 ? 1 : 0);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
