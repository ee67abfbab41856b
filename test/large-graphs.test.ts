import { compile } from "@skillpress/compiler/compile";
import { expect, it } from "vitest";

const SIZE = 10_000;
const id = (index: number) => `@p/a${index}`;

/** One file holds every atom, so that work which is quadratic in a file's atoms shows as well. */
async function build(fieldsOf: (index: number) => string) {
  const atoms = Array.from({ length: SIZE }, (_, at) => `method A${at} {\n  id: "${id(at)}"\n  ${fieldsOf(at)}\n}\n`);
  const result = await compile({ files: { "pack.yaml": 'name: "@p"', "all.prime": atoms.join("") } });
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(result.summary.atoms).toBe(SIZE);
  return result;
}

it("hands fields down the whole of a long extends chain", async () => {
  const { artifacts } = await build((at) =>
    at < SIZE - 1 ? `extends: [${id(at + 1)}]` : 'description: "From the root."\n  steps: ["Begin"]',
  );
  expect(String(artifacts.get(`${id(0)}/chunks/full.md`)?.content)).toMatch(/From the root\..*Begin/s);
});

it("builds a long requires chain whose atoms also have dense contracts", async () => {
  const { summary } = await build((at) => {
    const earlier = Array.from({ length: Math.min(at, 5) }, (_, back) => id(at - back - 1));
    const contract = `{ must-include: [${earlier}], must-avoid: [${id(SIZE - 1)}] }`;
    const needs = at === SIZE - 1 ? "" : `requires: [${earlier.slice(0, 1)}]\n  contract: ${contract}`;
    return `description: "Step ${at}."\n  steps: ["Begin"]\n  ${needs}`;
  });
  expect(summary.edges).toBe(SIZE - 2);
});
