import { compile } from "@skillpress/compiler/compile";
import fc from "fast-check";
import { expect, it } from "vitest";
import { expectSoundBuild } from "../../../test/support/invariants.ts";
import { skillsRepo } from "../../../test/support/markdown.ts";

const RUNS = { seed: 2, numRuns: 40 };
const config = { "skillpress.yaml": 'name: "@t"\nbudgets: {section: 150, index: 600}\n' };
const checksums = ({ artifacts }) => artifacts.get("SHA256SUMS").content;

it("keeps every block, every ceiling and every atom within reach", async () => {
  const property = fc.asyncProperty(skillsRepo, async (files) => {
    const { artifacts } = await compile({ files: { ...files, ...config } });
    expectSoundBuild((path) => Buffer.from(artifacts.get(path).content).toString(), 600);
  });
  await fc.assert(property, RUNS);
});

it("gives the same bytes with either parser and in any input order", async () => {
  const property = fc.asyncProperty(skillsRepo, async (repo) => {
    const files = { ...repo, ...config };
    const reversed = Object.fromEntries(Object.entries(files).reverse());
    const [native, remark] = [await compile({ files }), await compile({ files: reversed, parser: "remark" })];
    expect([native.summary.parser, remark.summary.parser]).toEqual(["native", "remark"]);
    expect(checksums(remark)).toBe(checksums(native));
  });
  await fc.assert(property, RUNS);
});
