import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { brokenAnchors, denseContracts, largeFile, longTable, namesakes, requiresChain } from "../generate/shapes.js";
import { markdownOf, readTree, writeTree } from "../generate/tree.js";
import { vocabulary } from "../generate/words.js";
import { medianSeconds, printSamples, takeTurns } from "../measure.js";
import { ratioTarget } from "../targets.js";
import { TimedBuilds } from "../timed-builds.js";

/** For four times the size, linear time gives 4 and quadratic time 16. */
const MAX_GROWTH = 6;
const MAX_SECONDS = 10;

/** One with `maxSeconds` is held to that, and the others to their growth. */
const SHAPES = [
  { name: "One requires chain", generate: requiresChain, size: 10_000, unit: "atoms" },
  { name: "A dense contract graph", generate: denseContracts, size: 10_000, unit: "atoms" },
  { name: "A catalogue with common names", generate: namesakes, size: 12_000, unit: "skills" },
  { name: "One file", generate: largeFile, size: 5_000_000, unit: "bytes", maxSeconds: MAX_SECONDS },
  { name: "One table", generate: longTable, size: 5_000, unit: "rows", maxSeconds: MAX_SECONDS },
  { name: "One file with broken anchors", generate: brokenAnchors, size: 20_000, unit: "links" },
];

/** Cold builds of awkward shapes, each beside a quarter of its size. */
export function run({ corpus, runs, scratch }) {
  const words = vocabulary(markdownOf(readTree(corpus)));
  return SHAPES.map(({ name, generate, size, unit, maxSeconds }) => {
    const amount = (count) => `${count.toLocaleString("en")} ${unit}`;
    const coldBuildOf = (count) => {
      const files = generate(count, words);
      const builds = new TimedBuilds(writeTree(mkdtempSync(join(scratch, "shape-")), files), scratch);
      return () => {
        const sample = builds.cold();
        assert.equal(builds.summary.files_compiled, files.length, `${name}: files were left out.`);
        return sample;
      };
    };
    const { quarter, whole } = takeTurns(
      { quarter: coldBuildOf(size / 4), whole: coldBuildOf(size) },
      Math.ceil(runs / 3),
    );
    console.log(`\n${name}`);
    printSamples({ [amount(size / 4)]: quarter, [amount(size)]: whole });
    const label = `${name} of ${amount(size)}`;
    return maxSeconds === undefined
      ? ratioTarget(`${label}, against a quarter`, whole, quarter, MAX_GROWTH)
      : { label, value: medianSeconds(whole), limit: maxSeconds, unit: " s" };
  });
}
