import { RULES as GUIDANCE_RULES } from "@skillpress/guidance/registry";
import { check } from "@skillpress/rules/check";
import { skillFile } from "@skillpress/rules/example-files";
import { RULES } from "@skillpress/rules/registry";
import { expect, test, vi } from "vitest";

const compared = vi.hoisted(() => ({ pairs: 0 }));
vi.mock("fastest-levenshtein", async (original) => {
  const { distance } = await original<typeof import("fastest-levenshtein")>();
  return { distance: (a: string, b: string) => ++compared.pairs && distance(a, b) };
});

type Files = Record<string, string>;
const each = (names: string[], line: (name: string) => string): string => names.map(line).join("\n\n");

/** Repos that have these names, and misspell each of them once. */
const SLIPS: Record<string, (names: string[]) => Files> = {
  "link/missing-anchor": (names) =>
    skillFile(
      "",
      each(names, (name) => `## ${name}\n\n[Here](#${name}x)`),
    ),
  "link/missing-file": (names) => ({
    ...skillFile(
      "",
      each(names, (name) => `[Here](assets/${name}x.txt)`),
    ),
    ...Object.fromEntries(names.map((name) => [`skills/deploy/assets/${name}.txt`, "Text."])),
  }),
  "agents-md/missing-script": (names) => ({
    "AGENTS.md": each(names, (name) => `Run \`npm run ${name}x\`.`),
    "package.json": JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "true"])) }),
  }),
  "agents-md/missing-target": (names) => ({
    "AGENTS.md": each(names, (name) => `Run \`make ${name}x\`.`),
    Makefile: each(names, (name) => `${name}:\n\ttrue`),
  }),
};

test.each(Object.keys(SLIPS))("twice the slips take about twice the comparisons to hint at: %s", async (rule) => {
  const comparisons = async (count: number): Promise<number> => {
    const names = Array.from({ length: count }, (_, index) => `step-${1000 + index}`);
    compared.pairs = 0;
    const { diagnostics } = await check({ files: SLIPS[rule](names), rules: [rule] }, [...RULES, ...GUIDANCE_RULES]);
    expect(diagnostics).toHaveLength(count);
    expect(diagnostics.at(-1)?.hint).toContain(names.at(-1));
    return compared.pairs;
  };
  expect((await comparisons(1200)) / (await comparisons(600))).toBeLessThan(2.5);
});
