import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { RULES } from "@skillpress/rules/registry";
import { expect, it } from "vitest";
import { readTree } from "./support/repo.ts";
import { PROJECT_ROOT } from "./support/run.ts";

const sourceOf = (folder) => Object.values(readTree(join(PROJECT_ROOT, folder))).join("\n");
// Any quoted `word/word` that is not an import, so that a new family is noticed too.
const raised = new Set(sourceOf("packages/compiler/src").match(/(?<=(?<!from |import\()")[a-z]+\/[a-z0-9-]+(?=")/g));

it("every id in the compiler's source has a rule", () => {
  const known = new Set(RULES.map(({ id }) => id));
  expect(raised).toContain("graph/cycle");
  expect([...raised].filter((id) => !known.has(id))).toEqual([]);
});

it("every rule without a check of its own is raised by the compiler or the engine", () => {
  const engine = sourceOf("packages/rules/src/engine");
  const unchecked = RULES.filter(({ checkFile, checkRepo }) => !checkFile && !checkRepo).map(({ id }) => id);
  expect(unchecked.filter((id) => !raised.has(id) && !engine.includes(`"${id}"`))).toEqual([]);
});

const inMemory = RULES.filter(({ id, examples }) => raised.has(id) && !examples.failing[0].onDisk);

it.each(inMemory.filter(({ checkFile, checkRepo }) => !checkFile && !checkRepo))(
  "$id has the severity that a build gives it, and its passing example builds",
  async ({ id, severity, examples }) => {
    const failing = await compile({ files: examples.failing[0].files });
    expect(failing.diagnostics.find(({ rule }) => rule === id)?.severity).toBe(severity);
    const passing = await compile({ files: examples.passing[0].files });
    expect(passing.diagnostics.filter((found) => found.severity === "error")).toEqual([]);
  },
);
