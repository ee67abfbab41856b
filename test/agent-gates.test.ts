import { check } from "@skillpress/rules/check";
import { expect, it } from "vitest";
import { corpusPath, describeCorpora } from "./support/corpora.ts";

describeCorpora("the sub-agent gates", () => {
  it("fail 10 and 4 of agentic-dev-team's agents", async () => {
    const gates = ["agent/skills-preload", "agent/memory-project"];
    const { diagnostics } = await check({ root: corpusPath("agentic-dev-team"), rules: gates });
    const failing = (gate) => new Set(diagnostics.filter(({ rule }) => rule === gate).map(({ file }) => file));
    expect(gates.map((gate) => failing(gate).size)).toEqual([10, 4]);
    for (const { file } of diagnostics) expect(file).toMatch(/^plugins\/agentic-dev-team\/agents\//);
  });
});
