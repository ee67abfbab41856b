import { readdirSync } from "node:fs";
import { check } from "@skillpress/rules/check";
import { describe, expect, it } from "vitest";
import { canRunHere, exampleSource } from "./example-source.ts";

/** Declares the tests of the rules whose files are in `folder`. The engine is given all the `known` rules. */
export function testExamples(rules, folder, known = rules) {
  it("the registry has each rule's file, under its id (run `node scripts/rule-registry.js`)", () => {
    const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
    expect(rules.map(({ id }) => `${id}.ts`).sort()).toEqual(files.map((path) => path.replaceAll("\\", "/")).sort());
  });

  describe.each(rules.map((rule) => [rule.id, rule]))("%s", (id, { examples, targets }) => {
    const findings = async (example) => {
      const options = { ...exampleSource(example), targets: targets?.slice(0, 1), ...example.options };
      const { diagnostics } = await check({ ...options, rules: [id] }, known);
      return diagnostics.filter(({ rule }) => rule === id);
    };

    it.for(examples.failing)("finds failing example %#, and says what to do", async (example, { skip }) => {
      skip(!canRunHere(example));
      const found = await findings(example);
      expect(found).not.toEqual([]);
      for (const { hint } of found) expect(hint).toBeTruthy();
    });

    it.for(examples.failing.filter(({ fixed }) => fixed))("mends fixable example %#", async (example) => {
      const options = { ...exampleSource(example), targets: targets?.slice(0, 1), ...example.options };
      const { fixed } = await check({ ...options, rules: [id], fix: true }, known);
      const texts = [...fixed].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]);
      expect(Object.fromEntries(texts)).toEqual(example.fixed);
    });

    it.for(examples.passing)("passes passing example %#", async (example, { skip }) => {
      skip(!canRunHere(example));
      expect(await findings(example)).toEqual([]);
    });
  });
}
