import { basename, join } from "node:path";
import { buildSpeed } from "../build-speed.js";
import { readTree, writeTree } from "../generate/tree.js";

/** Cold builds and rebuilds of a copy of the corpus. */
export async function run({ corpus, runs, scratch }) {
  const root = writeTree(join(scratch, basename(corpus)), readTree(corpus));
  const { targets } = await buildSpeed({ name: "The corpus", root, scratch, coldRuns: runs, runs: 2 * runs - 1 });
  return targets;
}
