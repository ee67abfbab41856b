import { join } from "node:path";
import { buildSpeed } from "../build-speed.js";
import { multiply } from "../generate/multiply.js";
import { readTree, writeTree } from "../generate/tree.js";
import { peakMegabytes, printSamples } from "../measure.js";
import { ratioTarget } from "../targets.js";
import { TimedBuilds } from "../timed-builds.js";

/** Cold builds and rebuilds of ten reworded copies of the corpus, beside a cold build of the original. */
export async function run({ corpus, runs, scratch }) {
  const root = writeTree(join(scratch, "tenfold"), multiply(readTree(corpus), 10));
  const original = new TimedBuilds(corpus, scratch);
  const small = Array.from({ length: runs }, () => original.cold());
  const name = "Ten times the corpus";
  const { targets, cold, rebuilds } = await buildSpeed({ name, root, scratch, coldRuns: Math.ceil(runs / 3), runs });
  console.log("\nCold builds");
  printSamples({ "the corpus": small, "ten times the corpus": cold });
  return [
    ...targets,
    ratioTarget(`${name}: cold build, against the corpus's`, cold, small, 11),
    { label: `${name}: peak memory`, value: peakMegabytes([...cold, ...rebuilds]), limit: 1500, unit: " MB" },
  ];
}
