import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@skillpress/rules/check";
import { CLOUD, cardExample, SITUATION } from "@skillpress/rules/lazyload/example-cards";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";

const RULES = ["lazyload", "link/missing-anchor"];
const rulesOf = async (options) => (await check({ rules: RULES, ...options })).diagnostics.map(({ rule }) => rule);

it("finds nothing in sound card files", async () => {
  expect(await rulesOf({ root: examplePath("cards") })).toEqual([]);
  expect(await rulesOf(cardExample())).toEqual([]);
});

it("reports a card without a marker once, and still reports a broken link", async () => {
  expect(await rulesOf(cardExample({ body: "# Rollback" }))).toEqual(["lazyload/missing-marker"]);
  expect(await rulesOf(cardExample({ body: "# Rollback\n\nSee [this](#gone)." }))).toEqual([
    "lazyload/missing-marker",
    "link/missing-anchor",
  ]);
});

it("gives the same findings whatever the letter case, line ends or BOM", async () => {
  const shapes = fc.record({
    upper: fc.boolean(),
    eol: fc.constantFrom("\n", "\r\n"),
    bom: fc.constantFrom("", "\ufeff"),
  });
  const property = fc.asyncProperty(shapes, async ({ upper, eol, bom }) => {
    const problem = `${SITUATION}; error rate, ${CLOUD}.`;
    const { files } = cardExample({ cards: [{ problem: upper ? problem.toUpperCase() : problem }] });
    const saved = Object.entries(files).map(([path, text]) => [path, bom + text.replaceAll("\n", eol)]);
    expect(await rulesOf({ files: Object.fromEntries(saved) })).toEqual(["lazyload/keyword-in-field"]);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

describeCorpora("the verdicts of the protocol's own validator", () => {
  let errors: string[];
  let verdicts: string[][];

  beforeAll(async () => {
    const table = readFileSync(join(corpusPath(".."), "expected/lazyload-verdicts.tsv"), "utf8");
    verdicts = table
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((row) => row.split("\t"));
    const { diagnostics } = await check({ root: corpusPath("kalaverin-skills"), rules: ["lazyload"] });
    errors = diagnostics
      .filter(({ severity }) => severity === "error")
      .flatMap((found) => [found, ...(found.related ?? [])].map(({ file }) => file));
  }, 120_000);

  it("has errors in exactly the files that fail", () => {
    const failing = verdicts.filter(([, verdict]) => verdict === "fail").map(([file]) => file);
    expect(verdicts).toHaveLength(76);
    expect(new Set(errors)).toEqual(new Set(failing));
  });

  // The validator counts each overlapping n-gram of one repeated phrase.
  it("never has more errors in a file than the validator has findings", () => {
    const over = verdicts.filter(
      ([file, , , findings]) => errors.filter((at) => at === file).length > Number(findings),
    );
    expect(over).toEqual([]);
  });
});
